import { CatalogSource, ClusterCatalog, ClusterExtension } from '../../../lib';
import { CATALOG, CLUSTER_CATALOG, CSV, EXTENSION, objectOf, pathTo } from '../../sandbox/olm/kinds';
import { IMAGE } from '../../sandbox/olm/orchard';
import {
  api,
  clusterTest,
  createNamespace,
  noContainers,
  onCleanUp,
  Project,
  seconds,
  testUnless,
} from '../../support';
import {
  namesOf,
  namespacesIn,
  noStandIn,
  olmObjects,
  operator,
  orchardAddress,
  printedBy,
  reportBy,
} from '../../support/operators';

const timeout = seconds(200);

clusterTest(
  'case 24: an operator and its dependency install from a CatalogSource once a sick catalog has gone',
  async () => {
    const name = await createNamespace('mirror');
    const address = await orchardAddress();
    const sick = await api.create(
      objectOf(
        CATALOG,
        { name: 'old-shelf', namespace: name },
        { spec: { sourceType: 'grpc', address: '127.0.0.1:9' } },
      ),
    );
    const project = new Project();
    project.synth((stack) => {
      const namespace = namespacesIn(stack, name)(name);
      const { catalog } = new CatalogSource(stack, 'mirror', { namespace, name: 'mirror', address, timeout });
      operator(namespace, 'medlar', { catalog });
    });

    const apply = project.start('apply');
    await apply.waitFor(/old-shelf: this is not the catalog of medlar-operator/);
    await api.delete(sick);

    expect(await apply.done).toMatchObject({ code: 0 });
    expect((await olmObjects(CSV, name)).map(({ status }) => status.phase)).toEqual(['Succeeded', 'Succeeded']);
    expect(await namesOf(CSV, name)).toEqual(['cider-operator.v1.0.0', 'medlar-operator.v1.0.0']);
  },
);

testUnless(
  noStandIn ?? noContainers,
  'catalogs and extensions that are sick say why, and healthy ones pass beside them',
  async () => {
    const name = await createNamespace('sick');
    for (const [kind, suffixes] of [
      [CLUSTER_CATALOG, ['good', 'bad']],
      [EXTENSION, ['crash']],
    ] as const) {
      for (const suffix of suffixes) onCleanUp(() => api.delete(pathTo(kind, undefined, `${name}-${suffix}`)));
    }
    const project = new Project();
    project.synth((stack) => {
      const namespace = namespacesIn(stack, name)(name);
      const { cluster } = namespace;
      const impatient = { timeout, grace: seconds(5) };
      new CatalogSource(stack, 'pulled', { namespace, name: 'pulled', image: IMAGE, pullSecrets: ['login'], timeout });
      new CatalogSource(stack, 'unpulled', { namespace, name: 'unpulled', image: 'local.test/absent:1', ...impatient });
      new ClusterCatalog(stack, 'bad', { cluster, name: `${name}-bad`, image: 'local.test/absent:1', ...impatient });
      const catalog = new ClusterCatalog(stack, 'good', { cluster, name: `${name}-good`, image: IMAGE, timeout });
      new ClusterExtension(stack, 'crash', {
        namespace,
        name: `${name}-crash`,
        packageName: 'yuzu-operator',
        catalog,
        ...impatient,
      });
    });

    const result = await project.apply();

    expect(printedBy(result, 'pulled')).not.toContain('error');
    expect((await api.get(pathTo(CATALOG, name, 'pulled'))).status.connectionState.lastObservedState).toBe('READY');
    expect(reportBy(result, 'unpulled')).toMatch(/stage: +CatalogSource unpulled[^]*local\.test\/absent:1/);
    expect(reportBy(result, 'bad')).toContain('manifest unknown');
    expect(reportBy(result, 'crash')).toMatch(/stage: +Deployment yuzu-operator[^]*panic: the hedge is bare/);
  },
);

testUnless(
  noStandIn,
  'a ClusterExtension follows its version range, outlives being dropped, and goes on destroy',
  async () => {
    const name = await createNamespace('extension');
    const path = pathTo(EXTENSION, undefined, name);
    onCleanUp(() => Promise.all([api.delete(path), api.delete(pathTo(CLUSTER_CATALOG, undefined, name))]));
    const project = new Project();
    const apply = (version?: string) => {
      project.synth((stack) => {
        const namespace = namespacesIn(stack, name)(name);
        const catalog = new ClusterCatalog(stack, 'catalog', {
          cluster: namespace.cluster,
          name,
          image: IMAGE,
          timeout,
        });
        return (
          version &&
          new ClusterExtension(stack, 'loquat', {
            namespace,
            name,
            packageName: 'loquat-operator',
            version,
            catalog,
            timeout,
          })
        );
      });
      return project.mustApply();
    };

    await apply('>=1.0, <2');
    expect((await api.get(path)).status.install.bundle.version).toBe('1.1.0');
    expect(
      (await api.get(`/apis/apps/v1/namespaces/${name}/deployments/loquat-operator`)).status.availableReplicas,
    ).toBe(1);

    expect((await apply()).output).toContain(`left ClusterExtension ${name}: it may hold data`);

    await project.mustDestroy();
    expect(await api.get(path)).toBeUndefined();
  },
);
