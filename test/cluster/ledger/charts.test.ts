import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Gate, INamespace, RemovalPolicy, Source } from '../../../lib';
import {
  api,
  clusterTest,
  configMap,
  containerTest,
  crd,
  createNamespace,
  deployment,
  eventually,
  onCleanUp,
  placed,
  placeIn,
  Project,
  seconds,
  tool,
  uidOf,
  uidsOf,
  volumeClaim,
} from '../../support';
import { chartOf, Helm, history, hook, release } from '../../support/charts';
import { reportFor } from '../../support/manifests';

const chart = (...objects: object[]) => ({ chart: chartOf('cellar', objects) });

function strict(group: string, version: string, ...fields: string[]) {
  const properties = Object.fromEntries(fields.map((field) => [field, { type: 'string' }]));
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', properties } } } };
  const definition = crd(group, 'Crate', { versions: [{ name: version, served: true, storage: true, schema }] });
  onCleanUp(() => api.delete(definition));
  return definition;
}

describe.each([3, 4])('Helm %d', (major) => {
  clusterTest('upgrades CRDs first, sweeps after a failed install, and gets past a kind that is gone', async () => {
    const [name, helm] = [await createNamespace('charts'), new Helm(major)];
    const [group, gone] = [`${name}.test`, await api.create(crd(`gone.${name}.test`, 'Barrel'))];
    const crate = (spec: object) => ({ apiVersion: `${group}/v1`, kind: 'Crate', metadata: { name: 'crate' }, spec });
    const barrel = (id: string) => ({ apiVersion: `gone.${name}.test/v1`, kind: 'Barrel', metadata: { name: id } });
    const foreign = await api.create(strict(`foreign.${group}`, 'v1', 'theirs'));
    const versioned = (definition: object, ...objects: object[]) => ({
      chart: chartOf('crates', objects, { 'crds/a.yaml': definition, 'crds/b.yaml': strict(`foreign.${group}`, 'v1') }),
    });
    const broken = hook('post-install', { ...configMap('broken'), data: { 'not a key': '' } });
    const theirs = await api.create(placed(configMap('theirs'), name));
    const project = new Project({ path: helm.path });
    const apply = (define: (namespace: INamespace) => unknown) => {
      project.synth((stack) => define(placeIn(stack, name)));
      return project.apply();
    };

    const first = await apply((namespace) => {
      release(namespace, 'crates', versioned(strict(group, 'v1', 'size'), crate({ size: 'small' })));
      release(namespace, 'failing', chart(configMap('orphan'), configMap('stays'), broken));
      release(namespace, 'outdated', chart(barrel('one'), configMap('outdated')));
      release(namespace, 'ending', chart(barrel('two'), configMap('ending')));
      release(namespace, 'refused', chart(configMap('unwritten'), configMap('theirs')));
    });
    expect(reportFor(first.output, 'refused')).toMatch(
      new RegExp(`checking ConfigMap ${name}/theirs\\n.*is not this stack's; nothing was written\\n.*takeOwnership`),
    );
    expect(first.output).toContain(`left CustomResourceDefinition ${foreign.metadata.name} as it is`);
    const maps = Object.fromEntries(['orphan', 'stays', 'ending', 'unwritten'].map((id) => [id, configMap(id)]));
    expect(Object.keys(await uidsOf(maps, name))).toEqual(['orphan', 'stays', 'ending']);
    await api.delete(gone);
    await eventually(async () => expect(await uidOf(gone)).toBeUndefined());

    const others = (namespace: INamespace) => {
      release(namespace, 'failing', stays);
      release(namespace, 'outdated', outdated);
    };
    const [stays, outdated] = [chart(configMap('stays')), chart(configMap('outdated', { now: 'new' }))];
    const second = await apply((namespace) => {
      release(namespace, 'crates', versioned(strict(group, 'v1', 'size', 'wood'), crate({ wood: 'oak' })));
      others(namespace);
    });
    expect(second).toMatchObject({ code: 0 });
    expect((await api.get(placed(crate({}), name))).spec).toEqual({ wood: 'oak' });
    expect(Object.keys(await uidsOf(maps, name))).toEqual(['stays']);
    expect(Object.keys(await history(name))).toEqual(['crates', 'failing', 'outdated']);

    const third = await apply((namespace) => {
      release(namespace, 'crates', versioned(strict(group, 'v2', 'wood')));
      others(namespace);
    });
    expect(reportFor(third.output, 'crates')).toMatch(/storedVersions[^]*keep it in the CRD until they are migrated/);
    expect((await history(name)).crates).toHaveLength(2);
    expect([await api.get(foreign), await api.get(theirs)]).toMatchObject([{ spec: foreign.spec }, theirs]);
  });

  clusterTest('removes hooks, resources and their operator in order, and rolls back once', async () => {
    const [name, helm] = [await createNamespace('charts'), new Helm(major)];
    const crates = crd(`${name}.test`, 'Crate');
    onCleanUp(() => api.delete(crates));
    const crate = placed({ apiVersion: `${name}.test/v1`, kind: 'Crate', metadata: { name: 'crate' } }, name, {
      finalizers: ['fruit.example/press'],
    });
    const operator = deployment('operator', { replicas: 0 });
    const hooks = [hook('pre-delete', configMap('before')), hook('post-delete', configMap('after'))];
    const operated = { chart: chartOf('operated', [crate, operator, ...hooks], { 'crds/a.yaml': crates }) };
    const project = new Project({ path: helm.path });
    const log = join(project.dir, 'gates');
    const synth = (status: number, ...objects: object[]) =>
      project.synth((stack) => {
        const namespace = placeIn(stack, name);
        release(namespace, 'operated', operated, { removalPolicy: RemovalPolicy.DESTROY });
        const source = Source.helm({ ...chart(...objects, service), rollbackOnFailure: true });
        tool(namespace, 'undone', [], {
          source: Source.byPlatform({ kubernetes: source, openShift: source }),
          expose: { service: 'web', host: `${name}.test`, skipProbe: true },
          objectOptions: ['PersistentVolumeClaim', 'Service', 'Ingress'].map((kind) => ({ kind, gate: false })),
          gates: [Gate.command({ script: `echo ${status} >>'${log}'; exit ${status}`, failOnExitCodes: [3] })],
        });
      });
    const service = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec: { ports: [{ port: 80 }] } };
    const objects = { old: configMap('old'), made: configMap('made'), claim: volumeClaim('claim') };
    synth(0, objects.old);
    await project.mustApply();
    const old = await uidOf(objects.old, name);

    synth(3, objects.made, objects.claim);
    expect(reportFor((await project.apply()).output, 'undone')).toContain('was rolled back to revision 1');
    expect((await history(name)).cellar).toEqual(['superseded', 'superseded', 'deployed']);
    expect(await uidsOf(objects, name)).toEqual({ old, claim: expect.any(String) });

    synth(0, objects.old, objects.made);
    const { output } = await project.mustApply();
    expect(output.match(/is exposed at/g)).toHaveLength(1);
    expect(readFileSync(log, 'utf8').match(/0/g)).toHaveLength(2);

    const destroy = project.start('destroy');
    const order = { operator, before: configMap('before'), after: configMap('after') };
    await destroy.waitFor(/removing Crate/);
    await eventually(async () => expect((await api.get(crate)).metadata.deletionTimestamp).toBeDefined());
    expect(Object.keys(await uidsOf(order, name))).toEqual(['operator', 'before']);
    await api.patch(crate, { metadata: { finalizers: null } });
    expect(await destroy.done).toMatchObject({ code: 0 });
    expect(Object.keys(await uidsOf({ ...order, ...objects, crates }, name))).toEqual(['before', 'after']);
    expect(await history(name)).toEqual({});
  });
});

containerTest("a renamed Deployment gets its former self's host port", async () => {
  const name = await createNamespace('charts');
  const container = { ports: [{ containerPort: 80, hostPort: 23_781 }] };
  const project = new Project();
  for (const id of ['before', 'after']) {
    project.synth((stack) =>
      release(placeIn(stack, name), 'cellar', chart(deployment(id, { container })), { grace: seconds(120) }),
    );
    await project.mustApply();
  }
  const deployments = await api.list(`/apis/apps/v1/namespaces/${name}/deployments`);
  expect(deployments.map(({ metadata, status }) => [metadata.name, status.readyReplicas])).toEqual([['after', 1]]);
  await project.mustDestroy();
});
