/** A child process whose output can be awaited, line by line. */
import { ChildProcess, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { signalIfAlive, tiedToParent } from '../sandbox/programs';
import { onCleanUp } from './cleanup';

export interface Line {
  /** Milliseconds since the process started. */
  readonly at: number;
  readonly text: string;
}

export interface Result {
  /** The exit status; 128 plus the signal's number if a signal ended it. */
  readonly code: number;
  /** Standard output and standard error together. */
  readonly output: string;
  readonly stdout: string;
  readonly lines: Line[];
}

export interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
  readonly onLine?: (text: string) => void;
}

/** It leads a process group of its own, so nothing that it signals can be the test runner. */
export class Running {
  readonly pid: number;
  readonly lines: Line[] = [];
  /** Resolves when the process has ended and its output is closed. It never rejects. */
  readonly done: Promise<Result>;
  private readonly child: ChildProcess;
  private readonly changes = new EventEmitter();
  private ended = false;

  constructor(command: string[], { cwd, env = process.env, input, onLine }: RunOptions = {}) {
    const started = Date.now();
    const [program, ...args] = tiedToParent(command);
    const child = spawn(program, args, { cwd, env, detached: true });
    this.child = child;
    this.pid = child.pid!;
    const record = (text: string): void => {
      this.lines.push({ at: Date.now() - started, text });
      this.changes.emit('change');
      onLine?.(text);
    };
    let stdout = '';
    child.stdout.setEncoding('utf8').on('data', (chunk) => (stdout += chunk));
    for (const stream of [child.stdout, child.stderr])
      createInterface({ input: stream, crlfDelay: Infinity }).on('line', record);
    child.on('error', (error) => record(error.message));
    child.stdin.on('error', () => undefined).end(input); // A process may end without reading its input.
    this.done = new Promise((resolve) =>
      child.on('close', (code, signal) => {
        this.ended = true;
        this.changes.emit('change');
        resolve({ code: code ?? 128 + constants.signals[signal!], output: this.output, stdout, lines: this.lines });
      }),
    );
    onCleanUp(() => this.signalGroup('SIGKILL'));
  }

  get output(): string {
    return this.lines.map(({ text }) => `${text}\n`).join('');
  }

  /** The first line, past or future, that matches. Rejects if the process ends without one. */
  async waitFor(pattern: RegExp): Promise<Line> {
    for (;;) {
      const line = this.lines.find(({ text }) => text.search(pattern) >= 0);
      if (line) return line;
      if (this.ended) throw new Error(`the process ended without printing ${pattern}:\n${this.output}`);
      await once(this.changes, 'change');
    }
  }

  /** Signals the process alone. */
  signal(signal: NodeJS.Signals = 'SIGINT'): void {
    this.child.kill(signal);
  }

  /** Signals its whole process group, as Ctrl-C does. */
  signalGroup(signal: NodeJS.Signals = 'SIGINT'): void {
    if (!this.ended) signalIfAlive(-this.pid, signal);
  }
}
