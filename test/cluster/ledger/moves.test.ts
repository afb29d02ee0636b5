import { createServer } from 'node:http';
import { TerraformStack } from 'cdktf';
import { Cluster, INamespace, NamespaceSetup, RemovalPolicy, Source } from '../../../lib';
import {
  api,
  clusterTest,
  configMap,
  crd,
  createNamespace,
  deployment,
  namespaceNamed,
  onCleanUp,
  placed,
  placeIn,
  Project,
  records,
  seconds,
  tool,
  uidsOf,
  uniqueName,
  volumeClaim,
} from '../../support';
import { chartOf, Helm, history, release } from '../../support/charts';
import { listen } from '../../support/listen';
import { folderOf, reportFor } from '../../support/manifests';

const ungated = { objectOptions: [{ kind: 'PersistentVolumeClaim', gate: false }] };
const chart = (...objects: object[]) => ({ chart: chartOf('cellar', objects) });
const idle = (name: string, container: string) => deployment(name, { replicas: 0, container: { name: container } });

describe.each([3, 4])('Helm %d', (major) => {
  clusterTest('objects move between all kinds of source in one apply, and keep their UIDs', async () => {
    const [name, inner, helm] = [await createNamespace('moves'), uniqueName('inner'), new Helm(major)];
    const crates = crd(`${name}.test`, 'Crate');
    onCleanUp(() => api.delete(crates));
    const crate = { apiVersion: `${name}.test/v1`, kind: 'Crate', metadata: { name: 'theirs', namespace: name } };
    const own = (value: string) => ({ ...crate, metadata: { name: 'own' }, spec: { value } });
    const password = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'password' } };
    const at = (value: string) => (id: string) => configMap(id, { value, [value]: 'only' });
    const [before, after] = [at('before'), at('after')];
    let served = '';
    const url = `http://127.0.0.1:${await listen(createServer((_, response) => response.end(served)))}`;
    const built = (object: object) =>
      Source.kustomize(folderOf({ 'kustomization.yaml': 'resources: [it.json]', 'it.json': object }));
    const project = new Project({ path: helm.path });
    const synth = (define: (namespace: INamespace) => unknown) =>
      project.synth((stack) => define(placeIn(stack, name)));

    served = JSON.stringify(before('from-url'));
    synth((namespace) => {
      const given = [crates, namespaceNamed(inner), volumeClaim('moved'), volumeClaim('left'), idle('out', 'old')];
      const maps = ['stays', 'dropped', 'to-chart', 'to-url', 'to-built'].map(before);
      const giver = release(
        namespace,
        'giver',
        chart(...given, ...maps, { ...password, stringData: { word: 'quince' } }),
        ungated,
      );
      tool(namespace, 'switch', [before('switch'), idle('in', 'old'), own('before')], { dependsOn: [giver] });
      release(namespace, 'renamed', chart(before('renamed'), volumeClaim('renamed')), ungated);
      tool(namespace, 'url', [], { source: Source.url(`${url}/1`) });
      tool(namespace, 'built', [], { source: built(before('from-built')) });
    });
    await project.mustApply();
    await api.create(crate);
    const maps = ['stays', 'to-chart', 'to-url', 'to-built', 'switch', 'renamed', 'from-url', 'from-built'];
    const objects = {
      crates,
      crate,
      password,
      inner: namespaceNamed(inner),
      ...Object.fromEntries(['moved', 'left', 'renamed'].map((id) => [`claim ${id}`, volumeClaim(id)])),
      ...Object.fromEntries(['in', 'out'].map((id) => [id, idle(id, 'any')])),
      ...Object.fromEntries(maps.map((id) => [id, configMap(id)])),
    };
    const uids = await uidsOf(objects, name);
    expect(Object.keys(uids)).toEqual(Object.keys(objects));

    served = JSON.stringify(after('to-url'));
    const moved = (make: typeof after) => (namespace: INamespace) => {
      // Some heirs come before the chart that lets go, and some after it.
      const url2 = tool(namespace, 'url', [], { source: Source.url(`${url}/2`) });
      const taker = release(namespace, 'taker', chart(...['to-chart', 'from-url', 'from-built'].map(make)));
      const giver = release(namespace, 'giver', chart(make('stays')), { dependsOn: [url2, taker] });
      tool(namespace, 'heir', [crates, namespaceNamed(inner), volumeClaim('moved'), idle('out', 'new'), password], {
        objectOptions: [{ kind: 'PersistentVolumeClaim', gate: false, removalPolicy: RemovalPolicy.RETAIN }],
        dependsOn: [giver],
      });
      release(namespace, 'switch', chart(make('switch'), own('after'), idle('in', major === 3 ? 'old' : 'new')));
      release(namespace, 'renamed', { ...chart(make('renamed'), volumeClaim('renamed')), releaseName: 'new' }, ungated);
      tool(namespace, 'built', [], { source: built(make('to-built')), dependsOn: [taker] });
    };
    synth(moved(after));
    const { output } = await project.mustApply();
    expect(await uidsOf({ ...objects, dropped: configMap('dropped') }, name)).toEqual(uids);
    expect(output).toContain(`left PersistentVolumeClaim ${name}/left: it may hold data`);
    expect(Object.keys(await history(name))).toEqual(['giver', 'new', 'switch', 'taker']);
    const live = (object: any) => api.get(placed(object, name));
    for (const id of maps) {
      // Helm 3 applies on the client, and removes no field that it has not set.
      const isPruned = major === 4 || ['stays', 'to-url', 'to-built'].includes(id);
      expect([id, (await live(configMap(id))).data]).toEqual([
        id,
        isPruned ? after(id).data : expect.objectContaining(after(id).data),
      ]);
    }
    for (const id of major === 3 ? ['out'] : ['in', 'out'])
      expect((await live(idle(id, ''))).spec.template.spec.containers.map((it: any) => it.name)).toEqual(['new']);
    expect((await live(own(''))).spec).toEqual({ value: 'after' });
    expect((await live(password)).data).toEqual({ word: btoa('quince') });
    expect((await live(configMap('to-url'))).metadata.annotations).toBeUndefined();

    // The former sources have no hold on the fields, and the releases are Helm's as ever.
    synth(moved(at('later')));
    await project.mustApply();
    await helm.run('rollback', 'taker', '1', '-n', name);
    expect((await live(configMap('to-chart'))).data.value).toBe('after');
    expect(await helm.run('get', 'manifest', 'giver', '--revision', '1', '-n', name)).toContain('"left"');

    await project.mustDestroy();
    expect(Object.keys(await uidsOf(objects, name))).toEqual(['crates', 'crate', 'claim moved']);
    expect([await history(name), await records(name)]).toEqual([{}, []]);
  });
});

clusterTest(
  'what is kept, retained or shared holds its namespace, and a foreign claim is told by its name',
  async () => {
    const home = await createNamespace('inventory');
    const [kept, adopted, claimed, shared] = ['kept', 'adopted', 'claimed', 'shared'].map(uniqueName);
    const { spec } = deployment('db', { replicas: 0 });
    const set = {
      apiVersion: 'apps/v1',
      kind: 'StatefulSet',
      metadata: { name: 'db' },
      spec: { ...spec, volumeClaimTemplates: [volumeClaim('data')] },
    };
    const keep = placed(configMap('keep'), kept, { annotations: { 'helm.sh/resource-policy': 'keep' } });
    const project = new Project();
    const synth = (adopts: boolean) =>
      project.synth((stack: TerraformStack) => {
        const cluster = new Cluster(stack, 'cluster', { inventoryNamespace: home });
        const [one, two, three, four] = [kept, adopted, claimed, shared].map(
          (name, index) => new NamespaceSetup(stack, `namespace${index}`, { cluster, name, labels: { by: 'setup' } }),
        );
        release(one, 'kept', { chart: charts.kept });
        if (adopts) tool(two, 'adopted', [configMap('theirs')], { removalPolicy: RemovalPolicy.RETAIN });
        tool(three, 'db', [set]);
        release(four, 'shared', { chart: charts.shared });
      });
    const charts = { kept: chart(keep).chart, shared: chart(namespaceNamed(shared), set).chart };
    synth(false);
    await project.mustApply();
    expect((await api.get(namespaceNamed(shared))).metadata.labels.by).toBe('setup');
    const objects = {
      keep,
      theirs: await api.create(placed(configMap('theirs'), adopted)),
      claim: await api.create(placed(volumeClaim('data-billing-db-0'), claimed)),
    };
    await api.create(placed(volumeClaim('data-db-7'), shared));
    synth(true);
    await project.mustApply();
    const uids = await uidsOf(objects);

    const { output } = await project.mustDestroy();
    expect(await uidsOf({ ...objects, shared: namespaceNamed(shared) })).toEqual(uids);
    expect(output).toContain(`Namespace ${kept} stays: it holds ConfigMap ${kept}/keep, which is retained`);
    expect(output).toContain(`Namespace ${claimed} stays: it holds PersistentVolumeClaim data-billing-db-0`);
  },
);

clusterTest('nothing is swept while a source is unknown, and two charts cannot have one object', async () => {
  const name = await createNamespace('unknown');
  let status = 200;
  const server = createServer((_, response) => response.writeHead(status).end(JSON.stringify(configMap('fetched'))));
  const source = Source.url(`http://127.0.0.1:${await listen(server)}/`);
  const shared = chart(configMap('shared'));
  const project = new Project();
  const synth = (id: string, more: (namespace: INamespace) => unknown) =>
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      tool(namespace, id, [], { source, optional: true, grace: seconds(60), rerunOn: [`${status}`] });
      release(namespace, 'first', shared);
      more(namespace);
    });
  const objects = { fetched: configMap('fetched'), shared: configMap('shared'), dropped: configMap('dropped') };
  synth('before', (namespace) => tool(namespace, 'dropped', [objects.dropped]));
  await project.mustApply();
  const uids = await uidsOf(objects, name);

  status = 404;
  synth('after', () => undefined);
  expect((await project.mustApply()).output).toContain(`nothing is swept, because ${name}/after failed before`);
  expect(await uidsOf(objects, name)).toEqual(uids);

  status = 200;
  synth('after', (namespace) => release(namespace, 'second', shared));
  expect(reportFor((await project.apply()).output, 'second')).toContain(`and so does that of ${name}/first`);
  synth('after', () => undefined);
  await project.mustApply();
  expect(await uidsOf(objects, name)).toEqual({ fetched: uids.fetched, shared: uids.shared });
});
