import { CONTENDERS, OURS } from './contenders';
import { printTable, timed } from './figures';
import { removeNamespace } from './workloads';
import { api, createNamespace } from '../support/cluster';
import { DOOMED } from '../support/doomed';

/** Long enough for the default grace to end the seven that cannot heal. The peers get less: they only wait it out. */
const [OUR_LIMIT, PEER_LIMIT] = [200, 75];
const CASES = Object.entries(DOOMED);

interface Outcome {
  readonly took: number;
  readonly output: string;
  /** For each case, the seconds from the cluster's first showing the cause to a line that names it. */
  readonly delays: Record<string, number>;
  readonly ended: Record<string, string>;
}

async function attempt(contender: string, limit: number): Promise<Outcome> {
  const namespace = await createNamespace('doomed');
  const install = await CONTENDERS[contender](
    namespace,
    CASES.map(([, { object }]) => object),
    limit,
  );
  const [known, delays, ended] = [
    {} as Record<string, number>,
    {} as Record<string, number>,
    {} as Record<string, string>,
  ];
  const watches = ['pods', 'events'].map((plural) =>
    api.watch(`/api/v1/namespaces/${namespace}/${plural}`, (_, { metadata, status, message }) => {
      for (const [id, { sign }] of CASES) {
        if (metadata.name.startsWith(`${id}-`) && sign.test(message ?? JSON.stringify(status)))
          known[id] ??= performance.now();
      }
    }),
  );
  const shown: Record<string, number> = {};
  const onLine = (text: string): void => {
    for (const [id, { cause }] of CASES) if (text.includes(id) && cause.test(text)) shown[id] ??= performance.now();
    const [, id, after] = /error: \S+\/(\S+) is not healthy after (\w+)/.exec(text) ?? [];
    if (id) ended[id] = after;
  };
  let output = '';
  const took = await timed(async () => ({ output } = await install({ onLine })));
  for (const id of Object.keys(shown)) delays[id] = (shown[id] - known[id]) / 1000;
  watches.forEach((watch) => watch.stop());
  await removeNamespace(namespace);
  return { took, output, delays, ended };
}

/** The nine doomed installs. The peers run side by side, since nothing of theirs is timed finely. */
export async function doomed(): Promise<void> {
  const ours = await attempt(OURS, OUR_LIMIT);
  const peers = Object.keys(CONTENDERS).filter((name) => name !== OURS);
  const outcomes = await Promise.all(peers.map((name) => attempt(name, PEER_LIMIT)));
  // A peer gets credit for the cluster's own words too.
  const named = ({ output }: Outcome): number =>
    CASES.filter(([, { cause, sign }]) => cause.test(output) || sign.test(output)).length;
  printTable(
    'Nine doomed installs',
    ['', 'Causes named', 'Limit, s', 'Last one ended after, s'],
    [
      [OURS, named(ours), OUR_LIMIT, ours.took.toFixed(0)],
      ...outcomes.map((outcome, index) => [peers[index], named(outcome), PEER_LIMIT, outcome.took.toFixed(0)]),
    ],
  );
  printTable(
    `Each of them with ${OURS}, at the default grace`,
    ['', 'From the cluster knowing to the cause on screen, s', 'Failed after'],
    CASES.map(([id]) => [id, ours.delays[id]?.toFixed(1) ?? 'never', ours.ended[id]]),
  );
}
