/** Strikes a running apply with a signal or an API fault. */
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { signalIfAlive } from '../sandbox/programs';
import { eventually, FaultProxy, Project, Running } from '../support';
import { Mishap } from './edits';

const OUTAGE_MS = 2500;

/** Resolves to false if the apply ended before the mishap's moment. */
export async function strike(mishap: Mishap, run: Running, project: Project, proxy: FaultProxy): Promise<boolean> {
  const [verb, lines, delay] = mishap;
  let ended = false;
  void run.done.then(() => (ended = true));
  const printed = (): number => run.lines.filter(({ text }) => text.includes('(local-exec):')).length;
  while (!ended && printed() < lines) await sleep(10);
  await sleep(delay);
  if (ended) return false;
  if (verb === 'interrupt') run.signalGroup('SIGINT');
  else if (verb === 'kill') await killAll(run, project);
  else {
    proxy[verb]();
    await sleep(OUTAGE_MS);
    proxy.restore();
  }
  return true;
}

/** As a runner that loses power; but not while Terraform rewrites its state, which no library could make up for. */
async function killAll(run: Running, project: Project): Promise<void> {
  await eventually(
    async () => {
      run.signal('SIGCONT');
      await sleep(5);
      run.signal('SIGSTOP');
      await sleep(20);
      JSON.parse(readFileSync(project.stateFile, 'utf8'));
    },
    { interval: 0 },
  );
  run.signalGroup('SIGKILL');
  await eventually(
    () => {
      const alive = project.leftovers();
      for (const { pid } of alive) signalIfAlive(pid, 'SIGKILL');
      return alive.length === 0;
    },
    { interval: 10 },
  );
}
