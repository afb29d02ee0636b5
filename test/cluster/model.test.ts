/**
 * Random histories of edits, checked against the model in test/model.
 *
 * KUBE_INSTALL_SEEDS        such as "3,7" or "1-25". An odd seed runs Helm 3, an even one Helm 4
 * KUBE_INSTALL_ROUNDS       the rounds of each history, of some edits and an apply each
 * KUBE_INSTALL_EDITS        the edits of a round
 * KUBE_INSTALL_CONCURRENCY  how many histories run at once, up to jest's --maxConcurrency
 * KUBE_INSTALL_SHRINK=1     cuts a failing history down, by playing it many times
 * KUBE_INSTALL_RELEASED=1   tests the first release in place of the working tree
 * KUBE_INSTALL_HISTORY      a history as a failure prints it, to play in place of the seed's
 */
import * as workingTree from '../../lib';
import { Failure, play, Setup } from '../model/driver';
import { formatHistory, History, parseHistory } from '../model/edits';
import { generateHistory } from '../model/generator';
import { shrink } from '../model/shrinker';
import { clusterTest } from '../support';
import { releasedLibrary } from '../support/release';

const { env } = process;
const SEEDS = (env.KUBE_INSTALL_SEEDS ?? '263,282').split(',').flatMap(range);
const ROUNDS = Number(env.KUBE_INSTALL_ROUNDS ?? 3);
const EDITS = Number(env.KUBE_INSTALL_EDITS ?? 8);
const CONCURRENCY = Number(env.KUBE_INSTALL_CONCURRENCY ?? 2);
const SHRINK = env.KUBE_INSTALL_SHRINK === '1';
const RELEASED = env.KUBE_INSTALL_RELEASED === '1';
const DAY_MS = 86_400_000;
const TIMEOUT_MS = env.KUBE_INSTALL_SEEDS || SHRINK ? DAY_MS : 900_000;

const total = { edits: 0, applies: 0, histories: 0 };
const lanes: Promise<unknown>[] = [];

SEEDS.forEach((seed, index) => {
  const helm = seed % 2 === 1 ? 3 : 4;
  clusterTest(
    `nothing declared, foreign or retained loses its UID, and all else goes (seed ${seed}, Helm ${helm})`,
    async () => {
      const lane = index % CONCURRENCY;
      const report = Promise.allSettled([lanes[lane]]).then(() => examine(seed, helm));
      lanes[lane] = report;
      expect(await report).toBeUndefined();
    },
    TIMEOUT_MS,
  );
});

afterAll(() => {
  if (total.histories > 0) say(`${total.edits} edits, ${total.applies} applies, ${total.histories} histories`);
});

/** Resolves to a report, if the history breaks a rule. */
async function examine(seed: number, helm: Setup['helm']): Promise<string | undefined> {
  const library = RELEASED ? releasedLibrary() : workingTree;
  const setup = { library, helm, isReleased: RELEASED, skipDestroy: RELEASED };
  const history = env.KUBE_INSTALL_HISTORY
    ? parseHistory(env.KUBE_INSTALL_HISTORY)
    : generateHistory(seed, ROUNDS, EDITS);
  const { edits, applies, failure } = await play(history, setup).catch((cause) => {
    throw new Error(`${cause}\n${replayOf(seed, history)}`, { cause });
  });
  total.edits += edits;
  total.applies += applies;
  total.histories++;
  if (env.KUBE_INSTALL_SEEDS) say(`seed ${seed}: ${edits} edits, ${applies} applies, ${failure ? 'FAILED' : 'passed'}`);
  if (!failure) return undefined;
  const played = history.slice(0, failure.round);
  // Jest shows its failures only at the end, which may be hours away.
  if (env.KUBE_INSTALL_SEEDS) say(summaryOf(seed, played, failure));
  const [shortest, last] = SHRINK ? await shrunk(played, failure, setup) : [played, failure];
  return `${summaryOf(seed, shortest, last)}\n\n${last.output.slice(Math.max(0, last.output.indexOf('\nPlan: ')))}`;
}

/** The shortest history that breaks the same rule at the same stage. */
async function shrunk(history: History, first: Failure, setup: Setup): Promise<[History, Failure]> {
  let last = first;
  const shortest = await shrink(history, async (candidate) => {
    const { failure } = await play(candidate, { ...setup, skipDestroy: first.stage !== 'destroy' });
    if (failure?.stage !== first.stage || failure.violations[0].rule !== first.violations[0].rule) return false;
    say(`still fails: ${formatHistory(candidate)}`);
    last = failure;
    return true;
  });
  return [shortest, last];
}

function summaryOf(seed: number, history: History, { round, stage, violations }: Failure): string {
  return [...violations.map(({ text }) => `round ${round}, ${stage}: ${text}`), replayOf(seed, history)].join('\n');
}

function replayOf(seed: number, history: History): string {
  const settings = `${RELEASED ? 'KUBE_INSTALL_RELEASED=1 ' : ''}KUBE_INSTALL_SEEDS=${seed}`;
  return `replay: ${settings} KUBE_INSTALL_HISTORY='${formatHistory(history)}' npm test -- test/cluster/model`;
}

function range(text: string): number[] {
  const [first, last = first] = text.split('-').map(Number);
  if (!(first <= last)) throw new Error(`KUBE_INSTALL_SEEDS has "${text}", which is no number and no range`);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function say(text: string): void {
  process.stderr.write(`model: ${text}\n`);
}
