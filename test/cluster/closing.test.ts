import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Manifest } from '../../lib/contract/data';
import {
  api,
  barePath,
  clusterTest,
  configMap,
  containerTest,
  createNamespace,
  deployment,
  eventually,
  HELD,
  placeIn,
  Project,
  records,
  startPlan,
  tempFolder,
  tool,
  uidOf,
} from '../support';

/** The UIDs in a namespace's records, by the names of their objects. */
async function recordedUids(namespace: string): Promise<Record<string, string>> {
  const entries = (await records(namespace)).flatMap(({ data }) => data.entries.split('\n').filter(Boolean));
  return Object.fromEntries(entries.map((line) => line.split('\t')).map((cells) => [cells[4], cells[1]]));
}

clusterTest(
  'steps that wait side by side have their UIDs on record meanwhile, and leave no record behind',
  async () => {
    const name = await createNamespace('closing');
    const held = ['apples', 'pears', 'plums'].map((id) => deployment(id, { pod: HELD }));
    const project = new Project();
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      for (const object of held) tool(namespace, object.metadata.name, [object]);
    });
    const run = project.start('apply');
    await eventually(async () => {
      const uids = await Promise.all(held.map(async (object) => [object.metadata.name, await uidOf(object, name)]));
      expect(Object.values(await recordedUids(name))).toHaveLength(3);
      expect(await recordedUids(name)).toEqual(Object.fromEntries(uids));
    });
    run.signal('SIGINT');
    await run.done;
    await eventually(() =>
      expect(readdirSync(join(project.stackDir, '.terraform', 'kube-install'))).toEqual(['results']),
    );
  },
);

containerTest('a step that fails at once still has its UIDs on record', async () => {
  const name = await createNamespace('closing');
  const project = new Project();
  const broken = deployment('press', { image: 'UPPER_CASE' });
  project.synth((stack) => tool(placeIn(stack, name), 'press', [broken]));
  expect((await project.apply()).output).toContain('InvalidImageName');
  expect(await recordedUids(name)).toEqual({ press: await uidOf(broken, name) });
});

clusterTest('a step sends what its neighbours have posted, but nothing old or of another run or cluster', async () => {
  const namespace = await createNamespace('closing');
  const kept = join(tempFolder('data'), 'kube-install');
  mkdirSync(kept);
  const placed = (name: string) => ({ ...configMap(name), metadata: { name, namespace } });
  const now = Math.round(Date.now() / 1000);
  // A slow machine must not make the fresh ones old.
  const posted = {
    fresh: `${process.pid}.here.${now + 600}`,
    old: `${process.pid}.here.${now - 60}`,
    run: `1.here.${now + 600}`,
    cluster: `${process.pid}.there.${now + 600}`,
  };
  for (const [name, rest] of Object.entries(posted))
    writeFileSync(join(kept, `record.${name}.${rest}`), `${JSON.stringify(placed(name))}\n`);

  const { run } = startPlan({
    path: barePath(),
    env: { KUBECONFIG: process.env.KUBECONFIG, TF_DATA_DIR: join(kept, '..') },
    header: {
      records: true,
      cluster: { key: 'here', cli: 'kubectl', installation: 'i', inventoryNamespace: namespace },
    },
    plan: { actions: [{ type: 'apply', objects: new Manifest([placed('own')]) }] },
  });
  expect(await run.done).toMatchObject({ code: 0 });
  const names = (await api.list(`/api/v1/namespaces/${namespace}/configmaps`)).map((it) => it.metadata.name);
  expect(names.filter((name) => name in posted)).toEqual(['fresh']);
  expect(readdirSync(kept).map((file) => file.split('.')[1])).toEqual(['cluster', 'old', 'run']);
  expect(await recordedUids(namespace)).toEqual({ own: await uidOf(placed('own'), namespace) });
});
