import { Cluster, NamespaceSetup, Patch, PatchProps } from '../../lib';
import {
  api,
  apiPath,
  clusterTest,
  configMap,
  crd,
  createNamespace,
  deployment,
  eventually,
  noCluster,
  onCleanUp,
  placeIn,
  Project,
  seconds,
  testUnless,
  uniqueName,
  writeKubeconfig,
} from '../support';
import { hostFor } from '../support/host-steps';
import { noSshd, Sshd } from '../support/sshd';

const base64 = (text: string) => Buffer.from(text).toString('base64');
const within = (namespace: string, object) => ({ ...object, metadata: { ...object.metadata, namespace } });
const notesIn = (namespace: string) =>
  api.list(`${apiPath('v1', 'secrets', namespace)}?fieldSelector=type=cdktf-kube-install/patch`);

function patches(stack, name: string, all: Record<string, Omit<PatchProps, 'namespace'>>, clusterProps = {}): void {
  const namespace = placeIn(stack, name, clusterProps);
  for (const [id, props] of Object.entries(all)) new Patch(stack, id, { namespace, ...props });
}

clusterTest('a patch waits, survives an edit and a rename, and reverts only what is still its own', async () => {
  const name = await createNamespace('patch');
  const env = [{ name: 'MODE', value: 'plain' }];
  const web = await api.create(
    deployment('web', {
      namespace: name,
      command: 'httpd -f -p 8080',
      probe: { tcpSocket: { port: 8080 } },
      container: { env },
    }),
  );
  const login = await api.create(
    within(name, {
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'login' },
      stringData: { pass: 'first-original' },
    }),
  );
  const role = await api.create({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name: uniqueName('role') },
    rules: [],
  });
  onCleanUp(() => api.delete(role));
  const late = within(name, configMap('late', { mine: 'a', shared: 'b', gone: 'c' }));
  const rule = { apiGroups: [''], resources: ['pods'], verbs: ['get'] };
  const program = (suffix: string, mode: string) => ({
    [`web${suffix}`]: {
      target: { kind: 'Deployment', name: 'web' },
      patch: { spec: { template: { spec: { containers: [{ name: 'main', env: [{ name: 'MODE', value: mode }] }] } } } },
      revert: true,
    },
    [`login${suffix}`]: {
      target: { kind: 'Secret', name: 'login' },
      patch: { stringData: { pass: `patched-${mode}` } },
      revert: true,
    },
    late: {
      target: { kind: 'ConfigMap', name: 'late' },
      patch: { data: { mine: 'x', shared: 'y', gone: null } },
      revert: true,
    },
    role: {
      target: { kind: 'ClusterRole', name: role.metadata.name },
      patch: [{ op: 'add', path: '/rules', value: [rule] }],
      revert: true,
    },
  });
  const project = new Project();
  project.synth((stack) => patches(stack, name, program('', 'loud')));

  const running = project.start('apply');
  await running.waitFor(/ConfigMap late: never appeared/);
  await api.create(late);
  const first = await running.done;
  expect(first.output).toContain('Apply complete');
  const rolled = await api.get(web);
  expect(rolled.status).toMatchObject({
    observedGeneration: rolled.metadata.generation,
    updatedReplicas: 1,
    replicas: 1,
    availableReplicas: 1,
  });
  expect(rolled.spec.template.spec.containers[0].env).toEqual([{ name: 'MODE', value: 'loud' }]);
  expect((await api.get(late)).data).toEqual({ mine: 'x', shared: 'y' });
  expect((await api.get(role)).rules).toEqual([rule]);

  await api.patch(late, { data: { shared: 'theirs', added: 'theirs' } });
  const renamed = Object.fromEntries(Object.entries(program('-renamed', 'quiet')).filter(([id]) => id !== 'late'));
  project.synth((stack) => patches(stack, name, renamed));
  const second = await project.mustApply();
  expect((await api.get(web)).metadata.annotations['deployment.kubernetes.io/revision']).toBe('3');
  expect((await api.get(login)).data).toEqual({ pass: base64('patched-quiet') });
  expect((await api.get(late)).data).toEqual({ mine: 'a', shared: 'theirs', gone: 'c', added: 'theirs' });
  expect(second.output).toContain('as someone else has changed it since: data.shared');
  const inventory = JSON.stringify(await api.list(apiPath('v1', 'configmaps', name)));
  expect(inventory).toContain('@patch');

  const last = await project.mustDestroy();
  expect(await api.get(web)).toMatchObject({ metadata: { uid: web.metadata.uid } });
  expect((await api.get(web)).spec).toEqual(web.spec);
  expect((await api.get(login)).data).toEqual(login.data);
  expect((await api.get(role)).rules).toEqual(role.rules);
  expect(await notesIn(name)).toEqual([]);
  for (const secret of ['first-original', 'patched-loud', 'patched-quiet']) {
    for (const form of [secret, base64(secret)])
      expect(inventory + first.output + second.output + last.output).not.toContain(form);
  }
});

clusterTest('reapply repairs a patch without adding twice, and a patch that does not revert stays', async () => {
  const name = await createNamespace('again');
  const group = `${name}.test`;
  const definition = await api.create(crd(group, 'Crate'));
  onCleanUp(() => api.delete(definition));
  const crate = (id: string) => ({
    apiVersion: `${group}/v1`,
    kind: 'Crate',
    metadata: { namespace: name, name: id },
    spec: { fruit: ['apple'] },
  });
  for (const id of ['list', 'map', 'lost']) await eventually(() => api.create(crate(id)));
  const target = (id: string) => ({ apiVersion: `${group}/v1`, kind: 'Crate', name: id });
  const project = new Project();
  project.synth((stack) =>
    patches(
      stack,
      name,
      {
        list: { target: target('list'), patch: [{ op: 'add', path: '/spec/fruit/-', value: 'pear' }] },
        map: { target: target('map'), patch: { spec: { size: 3 } }, gate: false },
        lost: { target: target('lost'), patch: { spec: { size: 3 } }, gate: false, revert: true },
      },
      { reapply: true },
    ),
  );
  await project.mustApply();
  expect(await notesIn(name)).toHaveLength(2);

  await api.patch(crate('list'), [{ op: 'add', path: '/spec/fruit/0', value: 'fig' }], 'json');
  await api.patch(crate('map'), { spec: { size: 1 } });
  await project.mustApply();
  await api.delete(crate('lost'));
  await project.mustDestroy();

  expect((await api.get(crate('list'))).spec).toEqual({ fruit: ['fig', 'apple', 'pear'] });
  expect((await api.get(crate('map'))).spec).toEqual({ fruit: ['apple'], size: 3 });
  expect(await api.get(crate('lost'))).toBeUndefined();
});

clusterTest('a patch that is wrong, or that makes its object sick, says why', async () => {
  const name = await createNamespace('wrong');
  await Promise.all(
    ['sick', 'typo', 'fixed'].map((id) =>
      api.create(deployment(id, { namespace: name, replicas: id === 'sick' ? 1 : 0 })),
    ),
  );
  await api.create(within(name, configMap('short')));
  const project = new Project();
  project.synth((stack) => {
    const namespace = NamespaceSetup.fromName(stack, 'namespace', {
      cluster: new Cluster(stack, 'cluster', { inventoryNamespace: name }),
      name,
    });
    const add = (id: string, kind: string, patch: unknown) =>
      new Patch(stack, id, { namespace, target: { kind, name: id }, patch, grace: seconds(0) });
    add('sick', 'Deployment', { spec: { template: { spec: { serviceAccountName: 'nobody' } } } });
    add('typo', 'Deployment', { spec: { replica: 2 } });
    add('fixed', 'Deployment', {
      spec: { selector: { matchLabels: { app: 'b' } }, template: { metadata: { labels: { app: 'b' } } } },
    });
    add('short', 'ConfigMap', [{ op: 'remove', path: '/data/absent' }]);
  });
  const { output } = await project.apply();
  const reportFor = (id: string) => output.slice(output.lastIndexOf(`error: ${name}/${id} `)).split(/\n\s*\n/)[0];
  expect(reportFor('sick')).toContain('serviceaccount "nobody" not found');
  expect(reportFor('typo')).toContain('unknown field "spec.replica"');
  expect(reportFor('fixed')).toMatch(/spec\.selector.*immutable[^]*leave that field out/);
  expect(reportFor('short')).toMatch(/the patch does not fit the object.*absent/);
});

testUnless(noCluster ?? noSshd, 'a patch reaches a cluster behind a host, and is reverted there', async () => {
  const [server, name] = await Promise.all([Sshd.start(), createNamespace('behind')]);
  const theirs = await api.create(within(name, configMap('theirs', { size: '1' })));
  const project = new Project();
  project.synth((stack) =>
    patches(
      stack,
      name,
      {
        size: {
          target: { kind: 'ConfigMap', name: 'theirs' },
          patch: { data: { size: '2' } },
          revert: true,
          gate: false,
        },
      },
      {
        host: hostFor(stack, 'host', server),
        kubeconfigPath: writeKubeconfig(),
      },
    ),
  );
  await project.mustApply();
  expect((await api.get(theirs)).data).toEqual({ size: '2' });
  await project.mustDestroy();
  expect((await api.get(theirs)).data).toEqual({ size: '1' });
});
