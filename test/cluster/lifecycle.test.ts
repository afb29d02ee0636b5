import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformStack, TerraformVariable } from 'cdktf';
import { Cluster, ClusterProps, NamespaceSetup, RemovalPolicy } from '../../lib';
import { readKubeconfig } from '../sandbox/api';
import {
  api,
  clusterTest,
  configMap,
  crd,
  createNamespace,
  deployment,
  faultProxy,
  onCleanUp,
  placeIn,
  Project,
  records,
  reportOf,
  Running,
  seconds,
  serviceAccount,
  tool,
  toolset,
  uidOf,
  uniqueName,
  volumeClaim,
  writeKubeconfig,
} from '../support';

const namespaceOf = (name: string) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });
const ungated = { objectOptions: [{ kind: 'PersistentVolumeClaim', gate: false }] };

clusterTest('case 2: no change of token, timeout, label, folder or name replaces an object', async () => {
  const [home, name] = [await createNamespace('inventory'), uniqueName('orchard')];
  const account = await serviceAccount({
    namespace: home,
    clusterRules: [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }],
  });
  const project = new Project();
  const synth = ({ timeout = 150, label = 'a', id = 'cluster', toolId = 'apples' } = {}) =>
    project.synth((stack) => {
      const kubeconfig = new TerraformVariable(stack, 'kubeconfig', { sensitive: true }).stringValue;
      const cluster = new Cluster(stack, id, { kubeconfig, inventoryNamespace: home });
      const orchard = new NamespaceSetup(stack, `${id}-orchard`, {
        cluster,
        name,
        labels: { label },
        timeout: seconds(timeout),
      });
      tool(orchard, toolId, [volumeClaim('apples')], { timeout: seconds(timeout), ...ungated });
    });
  const as = (token: string) => ({ vars: { kubeconfig: readFileSync(writeKubeconfig({ token }), 'utf8') } });
  const uids = async () => [await uidOf(namespaceOf(name)), await uidOf(volumeClaim('apples'), name)];
  const admin = as(readKubeconfig().token);

  synth();
  await project.mustApply(as(account.token));
  const before = await uids();
  expect(before).not.toContain(undefined);
  synth({ timeout: 151 });
  expect((await project.mustApply(admin)).output).not.toContain('applying');
  synth({ label: 'b', id: 'renamed', toolId: 'pears' });
  await project.mustApply(admin);
  expect(await uids()).toEqual(before);
  expect((await api.get(namespaceOf(name))).metadata.labels.label).toBe('b');
  expect((await records(home)).map((it) => it.data.name).sort()).toEqual(
    ['cluster renamed', `namespace ${name}`, `${name}/pears`].sort(),
  );

  const elsewhere = join(project.dir, 'cdktf.out', 'stacks', 'another checkout');
  cpSync(project.stackDir, elsewhere, { recursive: true, verbatimSymlinks: true });
  const plan = new Running(
    [
      join(toolset('base'), 'terraform'),
      'plan',
      '-detailed-exitcode',
      `-var-file=${join(project.dir, 'vars.tfvars.json')}`,
    ],
    { cwd: elsewhere },
  );
  expect(await plan.done).toMatchObject({ code: 0 });

  await project.mustDestroy(admin);
  expect([await uids(), await records(home)]).toEqual([[undefined, undefined], []]);
});

clusterTest(
  'case 3a: destroy removes what a step applied before its gate timed out, and not what it adopted',
  async () => {
    const name = await createNamespace('tainted');
    const theirs = await api.create({ ...configMap('theirs'), metadata: { name: 'theirs', namespace: name } });
    const press = deployment('press', { pod: { nodeSelector: { no: 'where' } } });
    const project = new Project();
    project.synth((stack) =>
      tool(placeIn(stack, name), 'press', [press, configMap('theirs')], { timeout: seconds(45) }),
    );
    const { code, output } = await project.apply();
    expect([code, reportOf(output)]).toEqual([1, expect.stringMatching(/\(limit 45s\)[^]*cannot be scheduled/)]);
    expect(await uidOf(press, name)).toBeDefined();
    await project.mustDestroy();
    expect([await uidOf(press, name), await api.list(`/api/v1/namespaces/${name}/pods`), await uidOf(theirs)]).toEqual([
      undefined,
      [],
      theirs.metadata.uid,
    ]);
  },
);

clusterTest(
  'case 3b: the sweep removes what was dropped, leaves data and says so, and follows removalPolicy',
  async () => {
    const name = await createNamespace('sweep');
    const [crates, barrels] = [crd(`${name}.test`, 'Crate'), crd(`${name}.test`, 'Barrel')];
    onCleanUp(() => api.delete(crates));
    const crate = { apiVersion: `${name}.test/v1`, kind: 'Crate', metadata: { name: 'first' } };
    const project = new Project();
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      tool(namespace, 'stays', [configMap('kept'), configMap('dropped'), configMap('swapped')]);
      tool(
        namespace,
        'goes',
        [
          crate,
          crates,
          barrels,
          configMap('moved'),
          configMap('retained'),
          volumeClaim('data'),
          volumeClaim('scratch'),
        ],
        {
          objectOptions: [
            ...ungated.objectOptions,
            { kind: 'ConfigMap', name: 'retained', removalPolicy: RemovalPolicy.RETAIN },
            { kind: 'PersistentVolumeClaim', name: 'scratch', removalPolicy: RemovalPolicy.DESTROY },
            { kind: 'CustomResourceDefinition', name: barrels.metadata.name, removalPolicy: RemovalPolicy.DESTROY },
          ],
        },
      );
    });
    await project.mustApply();
    const moved = await uidOf(configMap('moved'), name);
    const swapped = { ...configMap('swapped'), metadata: { name: 'swapped', namespace: name } };
    await api.delete(swapped);
    await api.create(swapped);
    const all = {
      crate,
      crates,
      barrels,
      data: volumeClaim('data'),
      scratch: volumeClaim('scratch'),
      ...Object.fromEntries(['kept', 'dropped', 'swapped', 'moved', 'retained'].map((it) => [it, configMap(it)])),
    };
    const present = async () =>
      (await Promise.all(Object.entries(all).map(async ([key, it]) => ((await uidOf(it, name)) ? [key] : [])))).flat();

    project.synth((stack) => tool(placeIn(stack, name), 'stays', [configMap('kept'), configMap('moved')]));
    const { output } = await project.mustApply();
    expect(await present()).toEqual(['crates', 'data', 'kept', 'swapped', 'moved', 'retained']);
    expect(await uidOf(configMap('moved'), name)).toBe(moved);
    expect(output).toMatch(/left PersistentVolumeClaim \S+\/data: it may hold data/);
    expect(output).toMatch(/left ConfigMap \S+\/swapped: it is not the one that this stack created/);

    await project.mustDestroy();
    expect([await present(), await records(name)]).toEqual([['crates', 'swapped', 'retained'], []]);
  },
);

clusterTest('a namespace stays while it holds something retained, a foreign claim or another stack', async () => {
  const home = await createNamespace('inventory');
  const [retains, claimed, shared, stateful] = ['retains', 'claimed', 'shared', 'stateful'].map(uniqueName);
  const { spec } = deployment('db');
  const set = {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: { name: 'db' },
    spec: { ...spec, volumeClaimTemplates: [volumeClaim('data')] },
  };
  const [first, second] = [new Project(), new Project()];
  first.synth((stack) => {
    const cluster = new Cluster(stack, 'cluster', { inventoryNamespace: home });
    const [one, , three, four] = [retains, claimed, shared, stateful].map(
      (name) => new NamespaceSetup(stack, name, { cluster, name }),
    );
    tool(one, 'retained', [configMap('retained')], { removalPolicy: RemovalPolicy.RETAIN });
    tool(three, 'mine', [configMap('mine'), configMap('both')]);
    tool(four, 'db', [set], { objectOptions: [{ kind: 'StatefulSet', gate: false }] });
  });
  second.synth((stack) =>
    tool(placeIn(stack, shared, { inventoryNamespace: home }), 'mine', [configMap('theirs'), configMap('both')]),
  );
  await first.mustApply();
  await second.mustApply();
  await api.create({ ...volumeClaim('foreign'), metadata: { name: 'foreign', namespace: claimed } });
  expect(await uidOf(volumeClaim('data-db-0'), stateful)).toBeDefined();

  const { output } = await first.mustDestroy();
  expect(output).toMatch(new RegExp(`warning: Namespace ${retains} stays: it holds ConfigMap \\S+, which is retained`));
  expect(output).toContain(`warning: Namespace ${claimed} stays: it holds PersistentVolumeClaim foreign`);
  expect(output).toMatch(new RegExp(`warning: Namespace ${shared} stays: it holds ConfigMap \\S+ of installation`));
  const objects = [
    [configMap('retained'), retains],
    [volumeClaim('foreign'), claimed],
    ...['theirs', 'both', 'mine'].map((it) => [configMap(it), shared]),
    [namespaceOf(stateful)],
  ];
  expect((await Promise.all(objects.map(([it, namespace]) => uidOf(it, namespace)))).map(Boolean)).toEqual([
    true,
    true,
    true,
    true,
    false,
    false,
  ]);
});

clusterTest('lost state: a new installation only adopts, and installationId takes the old one back', async () => {
  const name = await createNamespace('lost');
  const project = new Project();
  const synth = (props?: ClusterProps) =>
    project.synth((stack) => tool(placeIn(stack, name, props), 'press', [configMap('press')]));
  synth();
  await project.mustApply();
  const uid = await uidOf(configMap('press'), name);
  const installationId = (await records(name))[0].metadata.labels['cdktf-kube-install/installation'];
  rmSync(project.stateFile);
  await project.mustApply();
  await project.mustDestroy();
  expect(await uidOf(configMap('press'), name)).toBe(uid);

  synth({ installationId });
  await project.mustApply();
  expect(await uidOf(configMap('press'), name)).toBe(uid);
  await project.mustDestroy();
  expect([await uidOf(configMap('press'), name), await records(name)]).toEqual([undefined, []]);
});

clusterTest(
  'a lost record holds the sweep off, an unknown format stops everything, and no inventory is a loud warning',
  async () => {
    const name = await createNamespace('blind');
    const project = new Project();
    const synth = (...ids: string[]) =>
      project.synth((stack) => {
        const namespace = placeIn(stack, name);
        ids.forEach((id) => tool(namespace, id, [configMap(id)]));
      });
    synth('one', 'two');
    await project.mustApply();
    const [one, two] = await Promise.all(
      ['one', 'two'].map(async (id) => (await records(name)).find((it) => it.data.name === `${name}/${id}`)!),
    );
    const recordAt = (it: any) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: it.metadata });
    await api.delete(recordAt(one));
    synth('one');
    expect((await project.mustApply()).output).toContain(
      'warning: nothing is swept, because the inventory has no current record of one',
    );

    await api.patch(recordAt(two), { data: { format: '99' } });
    expect(reportOf((await project.destroy()).output)).toContain('upgrade cdktf-kube-install');
    await Promise.all((await records(name)).map((it) => api.delete(recordAt(it))));
    expect((await project.mustDestroy()).output).toContain('NOTHING WAS REMOVED');
    expect([await uidOf(configMap('one'), name), await uidOf(configMap('two'), name)]).not.toContain(undefined);
  },
);

clusterTest('an optional step that fails does not cost the objects that moved to it', async () => {
  const name = await createNamespace('optional');
  const project = new Project();
  project.synth((stack) => tool(placeIn(stack, name), 'before', [configMap('moved'), configMap('dropped')]));
  await project.mustApply();
  const uid = await uidOf(configMap('moved'), name);
  const invalid = { ...namespaceOf(uniqueName('never')), spec: { nonsense: true } };
  project.synth((stack) => tool(placeIn(stack, name), 'after', [invalid, configMap('moved')], { optional: true }));
  expect((await project.mustApply()).output).toMatch(
    /after is optional and is not healthy[^]*after +failed \(optional\)/,
  );
  expect([await uidOf(configMap('moved'), name), await uidOf(configMap('dropped'), name)]).toEqual([uid, undefined]);
  await project.mustDestroy();
  expect(await uidOf(configMap('moved'), name)).toBeUndefined();
});

clusterTest(
  'a destroy that is stuck, refused or cut off fails and says why, and can be skipped or run again',
  async () => {
    const name = await createNamespace('stuck');
    const proxy = await faultProxy();
    const held = {
      ...configMap('held'),
      metadata: { name: 'held', namespace: name, finalizers: ['fruit.example/press'] },
    };
    const [project, gone] = [new Project(), new Project()];
    project.synth((stack) => tool(placeIn(stack, name), 'held', [held], { timeout: seconds(45), grace: seconds(2) }));
    gone.synth((stack) =>
      tool(placeIn(stack, name, { kubeconfigPath: proxy.kubeconfig }), 'far', [configMap('far')], {
        grace: seconds(2),
      }),
    );
    await Promise.all([project.mustApply(), gone.mustApply()]);
    proxy.cut();

    const refused = await project.destroy({ env: { KUBECONFIG: writeKubeconfig({ token: 'expired' }) } });
    expect(reportOf(refused.output)).toMatch(/held was not removed[^]*authentication failed.*_KUBECONFIG/);
    const [stuck, cutOff] = await Promise.all([project.destroy(), gone.destroy()]);
    expect(reportOf(stuck.output)).toMatch(
      /stage: {2}ConfigMap held\n +cause: {2}it is held by the finalizer fruit.example\/press/,
    );
    expect(reportOf(cutOff.output)).toContain('KUBE_INSTALL_SKIP_REMOVAL=1');

    await api.patch(held, { metadata: { finalizers: null } });
    await Promise.all([project.mustDestroy(), gone.mustDestroy({ env: { KUBE_INSTALL_SKIP_REMOVAL: '1' } })]);
    expect(await uidOf(configMap('far'), name)).toBeDefined();
  },
);

clusterTest('a user whose rights end at one namespace installs, sweeps and destroys', async () => {
  const name = await createNamespace('tenant');
  const { kubeconfig } = await serviceAccount({
    namespace: name,
    rules: [{ apiGroups: ['', 'apps'], resources: ['*'], verbs: ['*'] }],
  });
  const project = new Project();
  const synth = (props: ClusterProps, ...objects: object[]) =>
    project.synth((stack: TerraformStack) => {
      const cluster = new Cluster(stack, 'cluster', { kubeconfigPath: kubeconfig, ...props });
      const namespace = new NamespaceSetup(stack, 'namespace', {
        cluster,
        name,
        manageNamespace: false,
        pullSecrets: [{ name: 'login' }],
      });
      tool(namespace, 'press', objects);
    });
  const press = deployment('press', { probe: true });
  synth({}, press);
  expect(reportOf((await project.apply()).output)).toMatch(/is forbidden[^]*set inventoryNamespace/);
  synth({ inventoryNamespace: name }, press);
  await project.mustApply();
  synth({ inventoryNamespace: name }, configMap('press'));
  await project.mustApply();
  expect(await uidOf(press, name)).toBeUndefined();
  await project.mustDestroy();
  expect([await uidOf(configMap('press'), name), await records(name)]).toEqual([undefined, []]);
});

clusterTest('many objects of one kind are gated and removed, and their foreign neighbour is not', async () => {
  const name = await createNamespace('many');
  const crates = crd(`${name}.test`, 'Crate');
  onCleanUp(() => api.delete(crates));
  const crate = (id: string) => ({
    apiVersion: `${name}.test/v1`,
    kind: 'Crate',
    metadata: { name: id, namespace: name },
  });
  const project = new Project();
  project.synth((stack) =>
    tool(placeIn(stack, name), 'crates', [crates, ...Array.from({ length: 150 }, (_, n) => crate(`crate-${n}`))]),
  );
  await project.mustApply();
  await api.create(crate('foreign'));
  await project.mustDestroy();
  expect((await api.list(`/apis/${name}.test/v1/namespaces/${name}/crates`)).map((it) => it.metadata.name)).toEqual([
    'foreign',
  ]);
});

clusterTest('a custom resource whose CRD has been removed counts as gone', async () => {
  const name = await createNamespace('unserved');
  // kubectl names only the kind that it misses, which other groups may have too.
  const groups = ['a', 'b', 'c'].map((letter) => `${letter}.${name}.test`);
  const crates = groups.map((group) => ({ apiVersion: `${group}/v1`, kind: 'Crate', metadata: { name: 'first' } }));
  const project = new Project();
  project.synth((stack) =>
    tool(
      placeIn(stack, name),
      'crates',
      [...groups.map((group) => crd(group, 'Crate')), ...crates, configMap('note')],
      {
        timeout: seconds(60),
      },
    ),
  );
  await project.mustApply();
  await api.delete(crd(groups[1], 'Crate'));
  await project.mustDestroy({ env: { HOME: project.dir } });
  expect([await uidOf(configMap('note'), name), await records(name)]).toEqual([undefined, []]);
});
