/** What real manifests and charts do, and a plain server-side apply stumbles over. */
import { createServer } from 'node:https';
import { Cluster, ClusterValue, INamespace, NamespaceSetup, SecretValue, Source, ToolDeployment } from '../../../lib';
import {
  api,
  clusterTest,
  configMap,
  containerTest,
  crd,
  createNamespace,
  deployment,
  eventually,
  job,
  onCleanUp,
  placed,
  placeIn,
  Project,
  seconds,
  tool,
  uidOf,
} from '../../support';
import { selfSigned } from '../../support/certificates';
import { listen } from '../../support/listen';
import { chartOf, Helm, history, hook, release } from '../../support/charts';
import { reportFor } from '../../support/manifests';

const RBAC = 'rbac.authorization.k8s.io';
const idle = (name: string, spec = {}) => deployment(name, { replicas: 0, spec });
const secret = (stringData: object) => ({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' }, stringData });
const service = (name: string, selector: object) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name },
  spec: { selector, ports: [{ port: 80 }] },
});
const oldBudget = { apiVersion: 'policy/v1beta1', kind: 'PodDisruptionBudget', metadata: { name: 'old' } };

function aggregated(name: string, round: number) {
  const role = {
    apiVersion: `${RBAC}/v1`,
    kind: 'ClusterRole',
    metadata: { name, labels: { round: `${round}` } },
    aggregationRule: { clusterRoleSelectors: [{ matchLabels: { [`${RBAC}/aggregate-to-view`]: 'true' } }] },
    rules: [],
  };
  onCleanUp(() => api.delete(role));
  return role;
}

const isFilled = (name: string) => eventually(async () => (await api.get(aggregated(name, 0))).rules?.length > 0);

clusterTest(
  'a second apply changes a strategy, a priority and a Secret, and leaves an aggregated role alone',
  async () => {
    const name = await createNamespace('habits');
    const priority = (value: number) => ({
      apiVersion: 'scheduling.k8s.io/v1',
      kind: 'PriorityClass',
      metadata: { name },
      value,
    });
    onCleanUp(() => api.delete(priority(0)));
    const stateful = (spec: object) => ({ ...idle('db', spec), kind: 'StatefulSet' });
    const binding = {
      apiVersion: `${RBAC}/v1`,
      kind: 'RoleBinding',
      metadata: { name: 'reader' },
      roleRef: { apiGroup: RBAC, kind: 'ClusterRole', name: 'view' },
      subjects: [{ kind: 'ServiceAccount', name: 'reader', namespace: 'elsewhere' }],
    };
    const project = new Project();
    // It would make every apply a dry run.
    const kuberc = {
      apiVersion: 'kubectl.config.k8s.io/v1beta1',
      kind: 'Preference',
      defaults: [{ command: 'apply', options: [{ name: 'dry-run', default: 'server' }] }],
    };
    const env = { KUBERC: project.write('kuberc', JSON.stringify(kuberc)) };
    const apply = (...objects: object[]) => {
      const objectOptions = [{ kind: 'PriorityClass', recreate: true }];
      project.synth((stack) => tool(placeIn(stack, name), 'all', objects, { objectOptions }));
      return project.mustApply({ env });
    };

    const services = [
      service('front', { app: 'wbe' }),
      service('fine', { app: 'db' }),
      service('later', { made: 'elsewhere' }),
    ];
    const { output } = await apply(
      aggregated(name, 1),
      priority(1),
      idle('web'),
      stateful({}),
      secret({ a: '1', b: '2' }),
      binding,
      ...services,
    );
    expect(output.match(/warning: .*/g)).toEqual([
      'warning: Service front selects app=wbe, which no pod has; those of Deployment web have app=web',
      'warning: RoleBinding reader grants its role to ServiceAccount elsewhere/reader, which does not exist',
    ]);
    await isFilled(name);
    await api.patch(placed(secret({}), name), { data: { theirs: 'eA==' } });
    const uid = await uidOf(idle('web'), name);

    const changed = [
      idle('web', { strategy: { type: 'Recreate' } }),
      stateful({ updateStrategy: { type: 'OnDelete' } }),
    ];
    await apply(aggregated(name, 2), priority(2), ...changed, secret({ a: '1' }));
    const [web, db, login] = await Promise.all([...changed, secret({})].map((it) => api.get(placed(it, name))));
    expect([web.metadata.uid, web.spec.strategy, db.spec.updateStrategy]).toEqual([
      uid,
      { type: 'Recreate' },
      { type: 'OnDelete' },
    ]);
    expect(JSON.stringify(web.metadata.managedFields)).not.toContain('-strategy');
    expect(Object.keys(login.data)).toEqual(['a', 'theirs']);
    expect((await api.get(priority(0))).value).toBe(2);
  },
);

clusterTest(
  'a removed API version, a missing namespace and a stray patch fail before anything is written',
  async () => {
    const name = await createNamespace('refused');
    const crates = crd(`${name}.test`, 'Crate');
    await api.create(crates);
    onCleanUp(() => api.delete(crates));
    const crate = { apiVersion: `${name}.test/v1`, kind: 'Crate', metadata: { name: 'stray' } };
    const project = new Project();
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      tool(namespace, 'manifest', [oldBudget, configMap('unwritten')]);
      release(namespace, 'chart', { chart: chartOf('old', [oldBudget]) });
      const patches = [{ kind: 'ConfigMap', name: 'typo', patch: { data: { a: 'b' } } }];
      release(namespace, 'patched', { chart: chartOf('new', [configMap('real')]), patches });
      new ToolDeployment(stack, 'stray', {
        cluster: namespace.cluster,
        source: Source.objects([crate]),
        timeout: seconds(150),
      });
    });
    const { output } = await project.apply();
    for (const id of ['manifest', 'chart'])
      expect(reportFor(output, id)).toMatch(/PodDisruptionBudget in policy\/v1beta1, but in policy\/v1\n[^]*KI211/);
    expect(reportFor(output, 'patched')).toMatch(
      /is for ConfigMap typo, and the chart renders of that kind only real[^]*KI515/,
    );
    expect(output).toMatch(/cause: +Crate stray has no namespace[^]*KI214/);
    expect([await uidOf(configMap('unwritten'), name), await history(name)]).toEqual([undefined, {}]);
  },
);

describe.each([3, 4])('Helm %d', (major) => {
  containerTest('a chart is patched, its hook waits, its Job may be gone, and its history is cut', async () => {
    const [name, helm] = [await createNamespace('chart-habits'), new Helm(major)];
    const project = new Project({ path: helm.path });
    const apply = (round: number, objects: object[], waitBeforeHooks?: boolean) => {
      const patches = [
        {
          kind: 'Deployment',
          name: 'web',
          patch: {
            spec: { template: { spec: { containers: [{ name: 'main', env: [{ name: 'A', value: 'no' }] }] } } },
          },
        },
        { kind: 'ConfigMap', patch: [{ op: 'replace', path: '/data/key', value: `é ${round} \${x}` }] },
      ];
      const chart = chartOf('cellar', [aggregated(name, round), configMap('a.b'), ...objects]);
      project.synth((stack) =>
        release(placeIn(stack, name), 'cellar', { chart, patches, maxHistory: 2, waitBeforeHooks }),
      );
      return project.mustApply();
    };
    const web = (spec = {}) =>
      deployment('web', { probe: { exec: { command: ['true'] }, initialDelaySeconds: 3 }, spec });
    const after = hook('post-install', job('after', { command: 'sleep 3' }));
    await apply(1, [web(), after, job('brief', { spec: { ttlSecondsAfterFinished: 0 } })], true);
    const [served, hooked] = await Promise.all([web(), after].map((it) => api.get(placed(it, name))));
    const available = served.status.conditions.find(({ type }: any) => type === 'Available').lastTransitionTime;
    expect(hooked.metadata.creationTimestamp >= available).toBe(true);
    expect(served.spec.template.spec.containers).toMatchObject([{ image: 'local.test/box:1', env: [{ value: 'no' }] }]);

    await isFilled(name);
    await apply(2, [web({ strategy: { type: 'Recreate' } })]);
    expect((await api.get(placed(web(), name))).spec.strategy).toEqual({ type: 'Recreate' });
    expect((await api.get(placed(configMap('a.b'), name))).data).toEqual({ key: 'é 2 ${x}' });
    expect(await helm.run('get', 'manifest', 'cellar', '-n', name)).toContain('é 2 ${x}');
    expect(helm.calls()).toMatch(/^upgrade .*--history-max 2 /m);
  });

  clusterTest("an object is tried again until the chart's webhook admits it", async () => {
    const name = await createNamespace('own-webhook');
    const certificate = selfSigned('IP:127.0.0.1');
    const server = createServer(certificate, async (request, response) => {
      const { apiVersion, kind, request: review } = JSON.parse(Buffer.concat(await request.toArray()).toString());
      response.setHeader('content-type', 'application/json');
      response.end(JSON.stringify({ apiVersion, kind, response: { uid: review.uid, allowed: true } }));
    });
    server.setSecureContext(selfSigned('IP:127.0.0.1'));
    const group = `${name}.test`;
    const webhook = {
      name: `zones.${group}`,
      clientConfig: { url: `https://127.0.0.1:${await listen(server)}/`, caBundle: btoa(certificate.cert) },
      rules: [{ apiGroups: [group], apiVersions: ['v1'], resources: ['zones'], operations: ['*'] }],
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
    };
    const guard = {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingWebhookConfiguration',
      metadata: { name },
      webhooks: [webhook],
    };
    const zone = { apiVersion: `${group}/v1`, kind: 'Zone', metadata: { name: 'first' } };
    for (const it of [guard, crd(group, 'Zone')]) onCleanUp(() => api.delete(it));
    await api.create(crd(group, 'Zone'));
    // The API server loads a new webhook when it pleases, so the release's is there before Helm runs.
    await api.create(guard);
    const trial = () => api.request('POST', `/apis/${group}/v1/namespaces/${name}/zones?dryRun=All`, zone);
    await eventually(() => expect(trial()).rejects.toThrow('failed calling webhook'));
    const chart = chartOf('zones', [guard, configMap('settings'), zone]);
    const project = new Project({ path: new Helm(major).path });
    project.synth((stack) =>
      release(placeIn(stack, name), 'zones', { chart }, { grace: seconds(0), takeOwnership: true }),
    );
    const { output } = await project.mustApply({
      onLine: (line) => line.includes('failed calling webhook') && server.setSecureContext(certificate),
    });
    expect(output).toContain('failed calling webhook');
    expect(await uidOf(zone, name)).toBeDefined();
  });
});

clusterTest("a namespace's new label reruns nothing that only uses a value from it", async () => {
  const name = await createNamespace('values');
  const project = new Project();
  const synth = (label: string, size: string) =>
    project.synth((stack) => {
      const cluster = new Cluster(stack, 'cluster', { inventoryNamespace: name });
      const namespace: INamespace = new NamespaceSetup(stack, 'space', { cluster, name, labels: { label } });
      const dependsOn = [tool(namespace, 'maker', [configMap('made', { size }), secret({ word: 'quince' })])];
      const target = { kind: 'ConfigMap', name: 'made' };
      const read = new ClusterValue(stack, 'read', { namespace, target, jsonPath: '{.data.size}', dependsOn });
      const word = new SecretValue(stack, 'word', { namespace, name: 'login', key: 'word', dependsOn });
      tool(namespace, 'user', [configMap('user', { size: read.value, word: word.value })]);
    });
  const replaced = async () => (await project.plan()).output.match(/(?<=# null_resource\.)(space|maker|read|user)/g);
  synth('one', 'small');
  await project.mustApply();
  synth('two', 'small');
  expect(await replaced()).toEqual(['space']);
  synth('one', 'large');
  expect(await replaced()).toEqual(['maker', 'read', 'user']);
});
