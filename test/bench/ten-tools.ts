import { CONTENDERS, HELM_PROVIDER, mustInstall } from './contenders';
import { median, printTable, ratio, spread, timed } from './figures';
import { removeNamespace, webServer } from './workloads';
import { createNamespace } from '../support/cluster';

const ROUNDS = 5;

/** Ten one-Deployment tools into an existing namespace, and then the same again, unchanged. */
export async function tenTools(): Promise<void> {
  const tools = Array.from({ length: 10 }, (_, index) => webServer(`tool-${index}`));
  const times = Object.fromEntries(
    Object.keys(CONTENDERS).map((name) => [name, { first: [] as number[], again: [] as number[] }]),
  );
  // The first pods of a new node are slow, and would count against whoever came first.
  const warmUp = await createNamespace('warm');
  await mustInstall(await CONTENDERS[HELM_PROVIDER](warmUp, tools, 120));
  await removeNamespace(warmUp);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, prepare] of Object.entries(CONTENDERS)) {
      const namespace = await createNamespace('ten');
      const install = await prepare(namespace, tools, 120);
      times[name].first.push(await timed(() => mustInstall(install)));
      times[name].again.push(await timed(() => mustInstall(install)));
      await removeNamespace(namespace);
    }
  }
  const base = times[HELM_PROVIDER];
  printTable(
    `Ten tools: seconds, median (range) of ${ROUNDS}`,
    ['', 'Install', `To ${HELM_PROVIDER}`, 'Unchanged', `To ${HELM_PROVIDER}`],
    Object.entries(times).map(([name, { first, again }]) => [
      name,
      spread(first),
      ratio(median(first), median(base.first)),
      spread(again),
      ratio(median(again), median(base.again)),
    ]),
  );
}
