import { TerraformStack } from 'cdktf';
import { Source, ToolDeployment } from '../../lib';
import {
  api,
  clusterTest,
  configMap,
  createNamespace,
  deployment,
  eventually,
  KubeObject,
  placeIn,
  Project,
  seconds,
  tool,
} from '../support';
import { chartOf } from '../support/charts';
import { LONG, printedBy } from '../support/operators';

const LOST_VALUE = 'marker-of-a-value';

function addProviders(stack: TerraformStack): void {
  const access = { config_path: process.env.KUBECONFIG };
  for (const [name, settings] of Object.entries({ helm: { kubernetes: access }, kubernetes: access })) {
    stack.addOverride(`terraform.required_providers.${name}`, { source: `hashicorp/${name}` });
    stack.addOverride(`provider.${name}`, [settings]);
  }
}

/** The providers' resources, by address. */
function resourcesIn(namespace: string, chart: string): Record<string, object> {
  const labels = { app: 'plain' };
  const container = { name: 'main', image: 'local.test/box:1', command: ['sleep', '86400'] };
  return {
    'helm_release.app': {
      name: 'app',
      namespace,
      chart,
      set: [
        { name: 'greeting', value: 'hello' },
        { name: 'auth.token', value: LOST_VALUE },
      ],
    },
    'kubernetes_config_map_v1.plain': { metadata: { name: 'plain', namespace }, data: { greeting: 'hello' } },
    'kubernetes_deployment_v1.plain': {
      metadata: { name: 'plain', namespace },
      spec: {
        replicas: 1,
        selector: { match_labels: labels },
        template: { metadata: { labels }, spec: { termination_grace_period_seconds: 0, container } },
      },
    },
    'kubernetes_manifest.applied': {
      manifest: { ...configMap('applied', { greeting: 'hello' }), metadata: { name: 'applied', namespace } },
    },
  };
}

clusterTest(
  'one apply takes over from helm_release and the kubernetes provider, after which edits apply and destroy removes',
  async () => {
    const name = await createNamespace('providers');
    const chart = chartOf(
      'app',
      [
        deployment('charted'),
        configMap('charted', { greeting: '{{ .Values.greeting }}', token: '{{ .Values.auth.token }}' }),
      ],
      { 'values.yaml': { greeting: 'none', auth: { token: 'none' } } },
    );
    const resources = resourcesIn(name, chart);
    const project = new Project();
    const synthOurs = (greeting: string, image: string, moving: boolean) =>
      project.synth((stack) => {
        if (moving) {
          addProviders(stack);
          stack.addOverride(
            'removed',
            Object.keys(resources).map((from) => ({ from, lifecycle: { destroy: false } })),
          );
        }
        const namespace = placeIn(stack, name, { grace: seconds(120) });
        const options = { takeOwnership: moving, timeout: seconds(280), minUptime: seconds(0) };
        const source = Source.helm({ chart, values: { greeting } });
        new ToolDeployment(stack, 'app', { namespace, source, ...options });
        tool(namespace, 'plain', [configMap('plain', { greeting }), deployment('plain', { image })], options);
        tool(namespace, 'applied', [configMap('applied', { greeting })], {
          objectOptions: [{ kind: 'ConfigMap', name: 'applied', takeOwnership: moving }],
        });
      });
    const list = (plural: string, root = '/api/v1'): Promise<KubeObject[]> =>
      api.list(`${root}/namespaces/${name}/${plural}?fieldSelector=metadata.name!=kube-root-ca.crt`);
    const configMaps = async () => (await list('configmaps')).filter(({ data }) => data.greeting);
    const objects = async () => [...(await configMaps()), ...(await list('deployments', '/apis/apps/v1'))];
    const uids = async () => (await objects()).map(({ kind, metadata }) => `${kind} ${metadata.name} ${metadata.uid}`);
    const pods = async () =>
      (await list('pods')).map(({ metadata, status }) => [metadata.name, status.containerStatuses?.[0].restartCount]);

    project.synth((stack) => {
      addProviders(stack);
      for (const [address, body] of Object.entries(resources)) stack.addOverride(`resource.${address}`, body);
    });
    await project.mustApply();
    const before = { uids: await uids(), pods: await pods() };
    expect([before.uids.length, before.pods.length]).toEqual([5, 2]);

    synthOurs('hello', 'local.test/box:1', true);
    const printed = printedBy(await project.mustApply(), 'app');

    expect({ uids: await uids(), pods: await pods() }).toEqual(before);
    const lost = printed.split('\n').filter((line) => line.includes('would be lost'));
    expect(lost).toEqual([expect.stringContaining('auth.token')]);
    expect(lost[0]).not.toContain('greeting');
    expect(printed.slice(printed.indexOf(lost[0]))).toContain('upgrading release app');
    expect(printed).not.toContain(LOST_VALUE);

    // The providers, the removed blocks and takeOwnership are needed for that one apply only.
    synthOurs('goodbye', 'local.test/box:2', false);
    await project.mustApply();

    expect(await uids()).toEqual(before.uids);
    expect((await configMaps()).map(({ data }) => data)).toEqual([
      { greeting: 'goodbye' },
      { greeting: 'goodbye', token: 'none' },
      { greeting: 'goodbye' },
    ]);
    const plain = await api.get(`/apis/apps/v1/namespaces/${name}/deployments/plain`);
    expect(plain.spec.template.spec.containers).toMatchObject([{ image: 'local.test/box:2' }]);

    await project.mustDestroy();

    expect([...(await objects()), ...(await list('configmaps')), ...(await list('secrets'))]).toEqual([]);
    await eventually(async () => expect(await pods()).toEqual([]));
  },
  LONG,
);
