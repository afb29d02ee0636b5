import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { Cli, Cluster, NamespaceSetup, Patch, Source, ToolDeployment } from '../../lib';
import { toolset } from '../sandbox/toolsets';
import {
  api,
  apiPath,
  barePath,
  clusterTest,
  configMap,
  createNamespace,
  deployment,
  noBusybox,
  noCluster,
  placeIn,
  Project,
  testUnless,
  tool,
  uniqueName,
} from '../support';

clusterTest('restartOn rolls the pods that use what changed, once, and no others', async () => {
  const name = await createNamespace('restart');
  const outside = await api.create({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { namespace: name, name: 'outside' },
    stringData: { A: 'one' },
  });
  const using = (id: string, from: object, image?: string) =>
    deployment(id, {
      image,
      command: 'httpd -f -p 8080',
      probe: { tcpSocket: { port: 8080 } },
      container: { envFrom: [from] },
    });
  const project = new Project();
  project.write('chart/Chart.yaml', 'apiVersion: v2\nname: chart\nversion: 1.0.0\n');
  project.write('chart/templates/all.yaml', JSON.stringify(using('chart', { configMapRef: { name: 'other' } })));
  const apply = async ({ own = '1', other = '1', version = '1', image = 'local.test/box:1' }) => {
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      tool(namespace, 'other', [configMap('other', { B: other })]);
      const objects = [
        configMap('own', { C: own }),
        using('own', { configMapRef: { name: 'own' } }, image),
        using('outside', { secretRef: { name: 'outside' } }),
      ];
      tool(namespace, 'app', objects, {
        restartOn: [
          { kind: 'ConfigMap', name: 'own' },
          { kind: 'Secret', name: 'outside' },
        ],
        rerunOn: [new TerraformVariable(stack, 'release', { type: 'string' }).stringValue],
      });
      new ToolDeployment(stack, 'chart', {
        namespace,
        source: Source.helm({ chart: join(project.dir, 'chart') }),
        restartOn: [{ kind: 'ConfigMap', name: 'other' }],
      });
    });
    const { output } = await project.mustApply({ vars: { release: version } });
    const all = await api.list(apiPath('apps/v1', 'deployments', name));
    for (const { status } of all)
      expect(status).toMatchObject({ replicas: 1, updatedReplicas: 1, availableReplicas: 1 });
    return {
      output,
      revisions: Object.fromEntries(
        all.map(({ metadata }) => [metadata.name, Number(metadata.annotations['deployment.kubernetes.io/revision'])]),
      ),
    };
  };

  expect((await apply({})).revisions).toEqual({ own: 1, outside: 1, chart: 1 });

  await api.patch(outside, { metadata: { labels: { not: 'content' } } });
  const edited = await apply({ own: '2', other: '2' });
  expect(edited.revisions).toEqual({ own: 2, outside: 1, chart: 2 });
  expect(edited.output).toContain(`restarting Deployment ${name}/own: ConfigMap own changed`);

  expect((await apply({ own: '3', other: '2', image: 'local.test/box:2' })).revisions).toEqual({
    own: 3,
    outside: 1,
    chart: 2,
  });

  // Only the token in rerunOn differs.
  await api.patch(outside, { stringData: { A: 'two' } });
  expect((await apply({ own: '3', other: '2', image: 'local.test/box:2', version: '2' })).revisions).toEqual({
    own: 3,
    outside: 2,
    chart: 2,
  });
});

testUnless(
  noCluster ?? noBusybox,
  'reapply repairs drift and refreshes copies, with oc as the only client',
  async () => {
    const from = await createNamespace('originals');
    const name = uniqueName('reapply');
    const original = await api.create({
      ...configMap('shared', { size: '1' }),
      metadata: { namespace: from, name: 'shared' },
    });
    const get = (id: string) => api.get(apiPath('v1', 'configmaps', name, id));
    const project = new Project({ path: barePath({ extra: [join(toolset('oc'), 'oc')], without: ['kubectl'] }) });
    project.synth((stack) => {
      const cluster = new Cluster(stack, 'cluster', { cli: Cli.OC, reapply: true, inventoryNamespace: from });
      const namespace = new NamespaceSetup(stack, 'namespace', {
        cluster,
        name,
        copyConfigMaps: [{ name: 'shared', fromNamespace: from }],
      });
      tool(namespace, 'app', [configMap('deleted'), configMap('edited', { kept: 'a', removed: 'b', changed: 'c' })], {
        objectOptions: [{ kind: 'ConfigMap', name: 'edited', forceConflicts: true }],
      });
      new Patch(stack, 'patch', {
        cluster,
        target: { kind: 'ServiceAccount', namespace: from, name: 'default' },
        patch: { automountServiceAccountToken: false },
        revert: true,
      });
    });
    const account = () => api.get(apiPath('v1', 'serviceaccounts', from, 'default'));
    expect((await project.mustApply()).output).toMatch(/ {2}oc v.*, server v/);
    expect((await account()).automountServiceAccountToken).toBe(false);

    await api.patch(original, { data: { size: '2' } });
    await api.delete(await get('deleted'));
    await api.patch(await get('edited'), { data: { removed: null, changed: 'drift' } });
    await project.mustApply();
    expect((await get('shared')).data).toEqual({ size: '2' });
    expect(await get('deleted')).toBeDefined();
    expect((await get('edited')).data).toEqual({ kept: 'a', removed: 'b', changed: 'c' });

    await project.mustDestroy();
    expect(await api.get(`/api/v1/namespaces/${name}`)).toBeUndefined();
    expect(await account()).not.toHaveProperty('automountServiceAccountToken');
  },
);
