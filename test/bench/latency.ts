import { CONTENDERS, HELM_PROVIDER, KUBERNETES_PROVIDER, must, prepared } from './contenders';
import { median, pause, printTable, ratio, spread } from './figures';
import { podsExist, removeNamespace, webServer } from './workloads';
import { api, createNamespace } from '../support/cluster';
import { releasePod } from '../support/held-install';

const NAMES = ['a', 'b', 'c', 'd', 'e'].map((letter) => `tool-${letter}`);

/** From a Deployment's becoming available, after 20 s or more of waiting, to the end of the wait for it. */
export async function latency(): Promise<void> {
  const delays: Record<string, number[]> = {};
  // helmfile does not say when one of its releases is ready.
  for (const name of Object.keys(CONTENDERS).filter((it) => it !== 'helmfile')) {
    const namespace = await createNamespace('latency');
    const tools = NAMES.map((it) => [webServer(it, true)]);
    const { install } = await prepared(name, { namespace, timeout: 120 }, tools);
    const [healthy, returned] = [{}, {}] as Record<string, number>[];
    const watch = api.watch(`/apis/apps/v1/namespaces/${namespace}/deployments`, (_, { metadata, status }) => {
      if (status?.availableReplicas === 1) healthy[metadata.name] ??= performance.now();
    });
    const releaseAll = async (): Promise<void> => {
      await podsExist(namespace, NAMES.length);
      await pause(20);
      // The gap is no multiple of a second, so that no contender's polling falls into step with it.
      for (const tool of NAMES) await releasePod(namespace, tool).then(() => pause(2.3));
    };
    await Promise.all([must(install({ onReady: (tool) => (returned[tool] = performance.now()) })), releaseAll()]);
    watch.stop();
    delays[name] = NAMES.map((tool) => (returned[tool] - healthy[tool]) / 1000);
    await removeNamespace(namespace);
  }
  const better = Math.min(median(delays[HELM_PROVIDER]), median(delays[KUBERNETES_PROVIDER]));
  printTable(
    `From healthy to the wait's end: seconds, median (range) of ${NAMES.length}`,
    ['', 'Delay', 'To the better provider'],
    Object.entries(delays).map(([name, values]) => [name, spread(values, 2), ratio(median(values), better)]),
  );
}
