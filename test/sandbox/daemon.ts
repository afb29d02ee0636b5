/** The cluster's long-running programs. Each logs to a file in the working folder, and none may end by itself. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { eventually } from './eventually';
import { layout } from './layout';
import { tiedToParent } from './programs';

const START_TIMEOUT_MS = 180_000;

export class Daemon {
  private readonly logFile: string;
  readonly stop: () => Promise<unknown>;

  constructor(
    private readonly name: string,
    command: string[],
    env = process.env,
  ) {
    this.logFile = layout(process.cwd()).log(name);
    const log = openSync(this.logFile, 'a');
    const [program, ...args] = tiedToParent(command);
    // The cluster shares its cores with the tests, and has memory to spare.
    const child = spawn(program, args, { env: { ...env, GOGC: '300' }, stdio: ['ignore', log, log] });
    closeSync(log);
    child.on('error', (error) => this.fail(`did not start: ${error.message}`));
    child.on('exit', (code, signal) => child.killed || this.fail(`ended with ${signal ?? `status ${code}`}`));
    this.stop = () => (child.kill('SIGKILL'), once(child, 'exit'));
  }

  log(): string {
    return readFileSync(this.logFile, 'utf8');
  }

  /** Waits as `eventually` does, and ends the cluster with this program's log when the wait runs out. */
  async until(check: () => unknown): Promise<void> {
    await eventually(check, { timeout: START_TIMEOUT_MS }).catch((error) =>
      this.fail(`is not ready: ${error.message}`),
    );
  }

  private fail(what: string): never {
    const tail = this.log()
      .trimEnd()
      .split('\n')
      .slice(-8)
      .map((line) => `  ${line.slice(0, 400)}`);
    console.error([`${this.name} ${what}`, ...tail].join('\n'));
    process.exit(1);
  }
}

/** `{ a: 1 }` as `['--a=1']`. */
export function flags(values: Record<string, string | number | boolean>): string[] {
  return Object.entries(values).map(([name, value]) => `--${name}=${value}`);
}
