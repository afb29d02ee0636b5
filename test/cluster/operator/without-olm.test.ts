/** What needs a cluster with no OLM, or with other CRDs for it, gets a control plane of its own. The tests run in order. */
import { delimiter, join } from 'node:path';
import { TerraformStack } from 'cdktf';
import {
  CatalogSource,
  Cluster,
  ClusterCatalog,
  ClusterExtension,
  Duration,
  InstallMode,
  NamespaceSetup,
  Olm,
  Source,
} from '../../../lib';
import { Api } from '../../sandbox/api';
import { layout } from '../../sandbox/layout';
import {
  CATALOG,
  CLUSTER_CATALOG,
  crdOf,
  CSV,
  EXTENSION,
  GROUP,
  objectOf,
  pathTo,
  PLAN,
  SUBSCRIPTION,
} from '../../sandbox/olm/kinds';
import { IMAGE } from '../../sandbox/olm/orchard';
import { typescript } from '../../sandbox/programs';
import { startSandbox, stopSandbox } from '../../sandbox/sandbox';
import { toolset } from '../../sandbox/toolsets';
import {
  clusterTest,
  createNamespace,
  deployment,
  eventually,
  noSharedCrds,
  onCleanUp,
  Project,
  Running,
  seconds,
  sharedCrds,
} from '../../support';
import { noStandIn, operator, printedBy, reportBy } from '../../support/operators';

const timeout = seconds(200);
const V0 = [CATALOG, GROUP, SUBSCRIPTION, PLAN, CSV];
const RELEASE = [
  Source.objects(V0.map(crdOf)),
  Source.objects([
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'olm' } },
    ...['olm-operator', 'catalog-operator'].map((name) => deployment(name, { namespace: 'olm', probe: true })),
    objectOf(CSV, { name: 'packageserver', namespace: 'olm' }, { spec: { displayName: 'Package Server' } }),
  ]),
];

let started: Promise<{ api: Api; kubeconfig: string }> | undefined;

async function startBareCluster(): Promise<{ api: Api; kubeconfig: string }> {
  process.env.KUBE_INSTALL_NODE = 'simulated';
  const sandbox = await startSandbox({ olm: false });
  onCleanUp(() => stopSandbox(sandbox));
  const { kubeconfig } = layout(sandbox.state);
  return { api: new Api(kubeconfig), kubeconfig };
}

function inOrder(skip: string | undefined, name: string, body: (api: Api, KUBECONFIG: string) => Promise<void>): void {
  const run = async (): Promise<void> =>
    (started ??= startBareCluster()).then(({ api, kubeconfig }) => body(api, kubeconfig));
  if (skip) test.skip(`${name} (skipped: ${skip})`, run);
  else test(name, run, 400_000);
}

function inDefault(stack: TerraformStack) {
  return NamespaceSetup.fromName(stack, 'default', { cluster: new Cluster(stack, 'cluster'), name: 'default' });
}

clusterTest('Olm leaves an OLM that is there alone', async () => {
  const project = new Project();
  const inventoryNamespace = await createNamespace('present');
  project.synth(
    (stack) =>
      new Olm(stack, 'olm', {
        cluster: new Cluster(stack, 'cluster', { inventoryNamespace }),
        manifests: RELEASE,
        timeout,
      }),
  );

  const printed = printedBy(await project.mustApply(), 'olm');

  expect(printed).toContain('OLM is already installed');
  expect(printed).not.toContain('applying');
});

inOrder(noStandIn, 'each construct says plainly that OLM is not installed', async (_, KUBECONFIG) => {
  const project = new Project({ env: { KUBECONFIG } });
  project.synth((stack) => {
    const namespace = inDefault(stack);
    operator(namespace, 'cider');
    new CatalogSource(stack, 'shelf', { namespace, name: 'shelf', image: IMAGE, timeout });
    new ClusterExtension(stack, 'loquat', { namespace, packageName: 'loquat-operator', timeout });
  });

  const result = await project.apply();

  for (const id of ['cider', 'shelf'])
    expect(reportBy(result, id)).toMatch(/OLM is not installed[^]*install it with an Olm construct/);
  expect(reportBy(result, 'loquat')).toContain('OLM v1 is not installed');
});

inOrder(
  noStandIn,
  'Olm installs a release, waits for its package server, and keeps it on the next run',
  async (api, KUBECONFIG) => {
    const project = new Project({ env: { KUBECONFIG } });
    const define = (rerunOn: string[]) =>
      project.synth(
        (stack) =>
          new Olm(stack, 'olm', { cluster: new Cluster(stack, 'cluster'), manifests: RELEASE, timeout, rerunOn }),
      );
    const olmOperator = '/apis/apps/v1/namespaces/olm/deployments/olm-operator';
    define(['first']);

    const apply = project.start('apply');
    await apply.waitFor(/ClusterServiceVersion packageserver: OLM has not looked at it yet/);
    await api.patchStatus(pathTo(CSV, 'olm', 'packageserver'), { phase: 'Succeeded' });
    expect(await apply.done).toMatchObject({ code: 0 });
    const { metadata, status } = await api.get(olmOperator);
    expect(status.availableReplicas).toBe(1);

    define(['second']);
    await project.mustApply();
    expect((await api.get(olmOperator)).metadata.uid).toBe(metadata.uid);
  },
);

inOrder(
  noStandIn ?? noSharedCrds,
  "OLM's own CRDs accept all that is sent, with strict validation",
  async (api, KUBECONFIG) => {
    const replaceCrd = async (file: string): Promise<void> => {
      const crd = sharedCrds().read(file);
      await api.delete(crd);
      await eventually(() => api.create(crd));
    };
    const files = [
      ...V0.map(({ plural }) => `olm-v0-${plural}.yaml`),
      'olm-v1-clustercatalogs.yaml',
      'olm-v1-clusterextensions.yaml',
    ];
    await Promise.all(files.map(replaceCrd));
    await new Running(typescript(join(__dirname, '../../sandbox/olm/main.ts')), {
      env: { ...process.env, KUBECONFIG },
    }).waitFor(/^ready$/);
    const project = new Project({
      path: [join(__dirname, 'strict'), process.env.PATH].join(delimiter),
      env: { KUBECONFIG, KUBECTL: join(toolset('base'), 'kubectl') },
    });
    const config = {
      envFrom: [{ configMapRef: { name: 'kube-root-ca.crt' } }],
      resources: { requests: { cpu: '1m' }, limits: { memory: '64Mi' } },
      nodeSelector: { 'kubernetes.io/os': 'linux' },
      tolerations: [{ key: 'frost', operator: 'Exists' }],
      affinity: {
        podAntiAffinity: {
          preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: { topologyKey: 'zone' } }],
        },
      },
      volumes: [{ name: 'cellar', emptyDir: {} }],
      volumeMounts: [{ name: 'cellar', mountPath: '/cellar' }],
      annotations: { team: 'orchard' },
    };
    project.synth((stack) => {
      const namespace = inDefault(stack);
      const { cluster } = namespace;
      const common = { image: IMAGE, pollInterval: Duration.minutes(10), priority: -5, timeout };
      const { catalog } = new CatalogSource(stack, 'shelf', {
        namespace,
        name: 'shelf',
        ...common,
        pullSecrets: ['login'],
        displayName: 'Shelf',
        publisher: 'Orchard',
        grpcPodConfig: { securityContextConfig: 'restricted' },
      });
      // Pinned and for all namespaces only, it takes an approval and a change of the group.
      operator(namespace, 'quince', {
        catalog,
        channel: 'stable',
        pinnedCsv: 'quince-operator.v1.0.0',
        config: { ...config, env: { A: 'b' } },
      });
      const other = NamespaceSetup.fromName(stack, 'public', { cluster, name: 'kube-public' });
      operator(other, 'cider', { installMode: InstallMode.namespaces(['default', 'kube-public']) });
      new ClusterExtension(stack, 'loquat', {
        namespace,
        packageName: 'loquat-operator',
        version: '~1.0',
        channels: ['stable'],
        serviceAccountName: 'default',
        catalog: new ClusterCatalog(stack, 'store', { cluster, name: 'store', ...common }),
        selfCertified: true,
        crdUpgradeSafety: false,
        timeout,
      });
    });

    await project.mustApply();

    expect((await api.get(pathTo(SUBSCRIPTION, 'default', 'quince-operator'))).spec.config).toMatchObject(config);
    expect((await api.get(pathTo(CLUSTER_CATALOG, undefined, 'store'))).spec.source.image.pollIntervalMinutes).toBe(10);
    const { spec } = await api.get(pathTo(EXTENSION, undefined, 'loquat-operator'));
    await replaceCrd('olm-v1-clusterextensions-1.10.0.yaml');
    const strictly = (body: object) =>
      api.create(
        objectOf(EXTENSION, { name: 'older' }, body),
        `${pathTo(EXTENSION)}?dryRun=All&fieldValidation=Strict`,
      );
    await eventually(() => strictly({ spec }));
    await expect(strictly({ spec: { ...spec, stray: true } })).rejects.toThrow('unknown field');
  },
);
