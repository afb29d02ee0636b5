/** Steps that run side by side share one line (base/sharing.sh), and none depends on another for it. */
import { copyFileSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Cluster, NamespaceSetup } from '../../lib';
import { api, clusterTest, configMap, createNamespace, deployment, eventually, placeIn } from '../support';
import { HELD, Project, releasePod, tempFolder, tool } from '../support';
import { gateway } from '../support/gateway';

const held = (name: string) => deployment(name, { pod: HELD });

const podOf = (namespace: string, name: string) =>
  eventually(
    async () => (await api.list(`/api/v1/namespaces/${namespace}/pods?labelSelector=app=${name}`))[0].metadata.name,
  );

const proxiesOf = (project: Project) => project.leftovers().filter(({ command }) => /^kubectl.proxy/.test(command));

const socketOf = ({ command }: { command: string }): string => /--unix-socket.(.*\/socket)/.exec(command)![1];

function expectNothingLeft(project: Project): void {
  expect([project.leftovers(), readdirSync(project.tmp)]).toEqual([[], []]);
  expect(readdirSync(join(project.stackDir, '.terraform/kube-install')).filter((it) => /^shared/.test(it))).toEqual([]);
}

/** "first" opens the line. "second" starts while it waits, once `beforeSecond` has run. */
async function startTwo(beforeSecond: (project: Project) => unknown, kubeconfigPath?: string) {
  const name = await createNamespace('line-shared');
  const project = new Project();
  project.synth((stack) => {
    const namespace = placeIn(stack, name, { kubeconfigPath });
    tool(namespace, 'first', [held('first')]);
    const latch = tool(namespace, 'latch', [held('latch')]);
    tool(namespace, 'second', [held('second')], { dependsOn: [latch] });
  });
  const run = project.start('apply');
  await Promise.all([podOf(name, 'first'), podOf(name, 'latch')]);
  const before = proxiesOf(project);
  await beforeSecond(project);
  await releasePod(name, 'latch');
  await podOf(name, 'second');
  return { name, project, run, before };
}

clusterTest('a later step joins the line, which outlives the step that opened it and ends with the last', async () => {
  const { name, project, run, before } = await startTwo(() => undefined);

  await releasePod(name, 'first');
  await run.waitFor(/null_resource\.first\w+: Creation complete/);

  const [proxy, ...others] = proxiesOf(project);
  expect([before, others]).toEqual([expect.arrayContaining([proxy]), []]);
  expect(statSync(dirname(socketOf(proxy))).mode & 0o077).toBe(0);
  await releasePod(name, 'second');
  expect((await run.done).code).toBe(0);
  expectNothingLeft(project);
});

clusterTest('a line that hangs holds up no step for long', async () => {
  const stop = (project: Project) => proxiesOf(project).forEach(({ pid }) => process.kill(pid, 'SIGSTOP'));
  const { name, project, run, before } = await startTwo(stop);

  await Promise.all([releasePod(name, 'first'), releasePod(name, 'second')]);

  expect(before).not.toEqual([]);
  expect((await run.done).code).toBe(0);
  expectNothingLeft(project);
});

clusterTest('a step does not join a line that was opened before its kubeconfig was rewritten', async () => {
  const writes = { old: [] as string[], new: [] as string[] };
  const noting = (list: string[]) =>
    gateway('/k8s', async (method, path) => {
      if (method === 'PATCH' && path.includes('/deployments/')) list.push(path.replace(/.*\//, ''));
    });
  const file = join(tempFolder('rewritten'), 'kubeconfig');
  copyFileSync((await noting(writes.old)).kubeconfig, file);
  const { kubeconfig: next } = await noting(writes.new);

  const { name, project, run } = await startTwo(() => copyFileSync(next, file), file);
  await Promise.all([releasePod(name, 'first'), releasePod(name, 'second')]);

  expect((await run.done).code).toBe(0);
  expect([writes.old.sort(), writes.new]).toEqual([['first', 'latch'], ['second']]);
  expectNothingLeft(project);
});

clusterTest('two Clusters of a stack have a line each', async () => {
  const name = await createNamespace('line-two');
  const seen: Record<string, string[]> = { east: [], west: [] };
  const ways = await Promise.all(
    Object.keys(seen).map((id) =>
      gateway('/k8s', async (method, path) => {
        if (method === 'PATCH' && /configmaps\/(east|west)$/.test(path)) seen[id].push(path.slice(-4));
      }),
    ),
  );
  const project = new Project();
  project.synth((stack) =>
    Object.keys(seen).forEach((id, at) => {
      const cluster = new Cluster(stack, `${id}-cluster`, {
        kubeconfigPath: ways[at].kubeconfig,
        inventoryNamespace: name,
      });
      tool(NamespaceSetup.fromName(stack, `${id}-place`, { cluster, name }), id, [configMap(id)]);
    }),
  );

  await project.mustApply();

  expect(seen).toEqual({ east: ['east'], west: ['west'] });
  expectNothingLeft(project);
});

clusterTest('an interrupted run leaves neither the line nor its folder', async () => {
  const { project, run, before } = await startTwo(() => undefined);

  run.signalGroup('SIGINT');
  await run.done;

  expect(before).not.toEqual([]);
  await eventually(() => expectNothingLeft(project));
});
