import { INamespace, RemovalPolicy } from '../../../lib';
import {
  api,
  clusterTest,
  configMap,
  crd,
  createNamespace,
  deployment,
  kubectl,
  onCleanUp,
  placed,
  placeIn,
  Project,
  records,
  tool,
  uidOf,
  uidsOf,
} from '../../support';
import { chartOf, Helm, history, release } from '../../support/charts';
import { reportFor } from '../../support/manifests';

const maps = (...ids: string[]) => Object.fromEntries(ids.map((id) => [id, configMap(id)]));

function applier(project: Project, name: string) {
  return (define: (namespace: INamespace) => unknown) => {
    project.synth((stack) => define(placeIn(stack, name)));
    return project.apply();
  };
}

clusterTest('takeOwnership takes objects with their fields, and releases, from kubectl and from Helm', async () => {
  const [name, helm] = [await createNamespace('owner'), new Helm(3)];
  const valued = (id: string, value: string) => configMap(id, value === 'third' ? { value } : { value, more: 'yes' });
  for (const id of ['applied', 'into-chart', 'adopted', 'later'])
    await kubectl(['apply', '-n', name, '-f', '-'], { input: JSON.stringify(valued(id, 'first')) });
  const chart = (id: string, value: string) => chartOf('cellar', [valued(id, value)]);
  await helm.run('install', 'cli', chart('cli', 'first'), '-n', name, '--set', 'db.word=quince,kept=1,list={a}');
  const objects = maps('applied', 'into-chart', 'adopted', 'later', 'cli');
  const uids = await uidsOf(objects, name);
  const project = new Project();
  const apply = (value: string) =>
    applier(
      project,
      name,
    )((namespace) => {
      tool(namespace, 'plain', [valued('applied', value), valued('adopted', 'first'), valued('later', value)], {
        objectOptions: [
          { kind: 'ConfigMap', name: 'applied', takeOwnership: true },
          { kind: 'ConfigMap', name: 'later', takeOwnership: value !== 'first' },
        ],
      });
      release(namespace, 'new', { chart: chart('into-chart', value) }, { takeOwnership: true });
      const values = { kept: 2, list: [] };
      release(namespace, 'cli', { chart: chart('cli', value), values }, { takeOwnership: true });
    });

  const first = await apply('first');
  expect(first).toMatchObject({ code: 0 });
  expect(first.output).toMatch(/the values db\.word of release cli are not in the code[^]*upgrading release cli/);
  expect(first.output).not.toContain('quince');
  expect(await apply('third')).toMatchObject({ code: 0 });
  for (const id of ['applied', 'into-chart', 'later', 'cli'])
    expect((await api.get(placed(configMap(id), name))).data).toEqual({ value: 'third' });
  expect(await uidsOf(objects, name)).toEqual(uids);
  await project.mustDestroy();
  expect([await uidsOf(objects, name), await history(name)]).toEqual([{ adopted: uids.adopted }, {}]);
});

clusterTest('a stack takes over what another has let go, and not what it still declares', async () => {
  const name = await createNamespace('owner');
  const [giver, taker] = [new Project(), new Project()];
  const define = (value: string, props: object) => (namespace: INamespace) => {
    tool(namespace, 'plain', [configMap('plain', { value })], props);
    release(namespace, 'chart', { chart: chartOf('cellar', [configMap('chart', { value })]) }, props);
  };
  const objects = maps('plain', 'chart');
  await applier(giver, name)(define('given', { removalPolicy: RemovalPolicy.RETAIN }));
  const uids = await uidsOf(objects, name);
  const take = () => applier(taker, name)(define('taken', { takeOwnership: true }));

  const { output } = await take();
  for (const id of ['plain', 'chart']) {
    expect(reportFor(output, id)).toMatch(
      new RegExp(`${name}/${id} of installation \\S+ still declares it\\n.*RETAIN`),
    );
    expect((await api.get(placed(configMap(id), name))).data.value).toBe('given');
  }
  await applier(giver, name)((namespace) => tool(namespace, 'other', [configMap('other')]));
  expect(await take()).toMatchObject({ code: 0 });
  await giver.mustDestroy();
  expect(await uidsOf(objects, name)).toEqual(uids);
  await taker.mustDestroy();
  expect([await uidsOf(objects, name), await history(name), await records(name)]).toEqual([{}, {}, []]);
});

clusterTest('an adoption is on record before the object is written to', async () => {
  const name = await createNamespace('owner');
  const project = new Project();
  const apply = (first: object) =>
    applier(project, name)((namespace) => tool(namespace, 'both', [first, configMap('b', { key: 'ours' })]));
  await api.create(placed(configMap('b'), name));
  expect((await apply(configMap('a', { 'not a key': '' }))).code).toBe(1);
  await api.create(placed(configMap('a', {}), name));
  expect((await apply(configMap('a'))).code).toBe(1);
  expect((await api.get(placed(configMap('a'), name))).data).toEqual({ key: 'value' });
  await project.mustDestroy();
  expect(Object.keys(await uidsOf(maps('a', 'b'), name))).toEqual(['a', 'b']);
});

clusterTest('recreate deletes only what a destroy would, and only for a valid replacement', async () => {
  const name = await createNamespace('recreate');
  const frozen = (id: string, value: string) => ({ ...configMap(id, { value }), immutable: true });
  const definition = (kind: string, scope: string) => crd(`${name}.test`, kind, { scope });
  const crate = { apiVersion: `${name}.test/v1`, kind: 'Barrel', metadata: { name: 'theirs', namespace: name } };
  const selecting = (app: string) => deployment('typo', { replicas: 0, spec: { selector: { matchLabels: { app } } } });
  const objectsAt = (changed: boolean) => ({
    typo: selecting(changed ? 'tpyo' : 'typo'),
    ...Object.fromEntries(['adopted', 'retained', 'plain'].map((id) => [id, frozen(id, `${changed}`)])),
    crd: definition('Crate', changed ? 'Cluster' : 'Namespaced'),
    used: definition('Barrel', changed ? 'Cluster' : 'Namespaced'),
  });
  const objects = objectsAt(false);
  onCleanUp(() => Promise.all([api.delete(objects.crd), api.delete(objects.used)]));
  await kubectl(['apply', '-n', name, '-f', '-'], { input: JSON.stringify(frozen('adopted', 'false')) });
  const policies: Record<string, RemovalPolicy> = { retained: RemovalPolicy.RETAIN, used: RemovalPolicy.DESTROY };
  const project = new Project();
  const apply = (changed: boolean) =>
    applier(
      project,
      name,
    )((namespace) => {
      for (const [id, object] of Object.entries(objectsAt(changed))) {
        const options = { kind: object.kind, recreate: true, forceConflicts: true, removalPolicy: policies[id] };
        tool(namespace, id, [object], { objectOptions: [options] });
      }
    });
  expect(await apply(false)).toMatchObject({ code: 0 });
  await api.create(crate);
  const { plain, ...uids } = await uidsOf({ ...objects, crate }, name);

  const { output } = await apply(true);
  expect(reportFor(output, 'typo')).toMatch(/does not match template `labels`/);
  expect(reportFor(output, 'adopted')).toMatch(/it was there before this stack[^]*set takeOwnership/);
  expect(reportFor(output, 'retained')).toContain('its removalPolicy is RETAIN');
  expect(reportFor(output, 'crd')).toContain('a CRD is removed only with removalPolicy DESTROY');
  expect(reportFor(output, 'used')).toContain(`it still has the resources ${name}/theirs`);
  expect(await uidsOf({ ...objects, crate }, name)).toMatchObject(uids);
  expect([plain, undefined]).not.toContain(await uidOf(configMap('plain'), name));
});

clusterTest('the command that frees a node port is given only for what the code has dropped', async () => {
  const name = await createNamespace('holder');
  const service = (id: string, nodePort?: number) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: id },
    spec: { type: 'NodePort', ports: [{ port: 80, nodePort }] },
  });
  const project = new Project();
  const apply = (ports: Record<string, [string, number?]>) =>
    applier(
      project,
      name,
    )((namespace) => {
      for (const [id, [object, port]] of Object.entries(ports)) tool(namespace, id, [service(object, port)]);
    });
  await apply({ stays: ['stays'], renamed: ['before'] });
  const [stays, before] = await Promise.all(
    ['stays', 'before'].map(async (id) => (await api.get(placed(service(id), name))).spec.ports[0].nodePort),
  );
  const { output } = await apply({ stays: ['stays'], renamed: ['after', before], greedy: ['greedy', stays] });
  expect(reportFor(output, 'greedy')).toMatch(/declares, holds it\. Choose another\n/);
  const uid = await uidOf(service('stays'), name);
  await kubectl(/kubectl (-n \S+ delete service before)/.exec(reportFor(output, 'renamed'))![1].split(' '));
  expect(await apply({ stays: ['stays'], renamed: ['after', before] })).toMatchObject({ code: 0 });
  expect(await uidOf(service('stays'), name)).toBe(uid);
});
