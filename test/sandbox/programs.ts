/** Finding and starting programs. */
import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

/** The absolute path of a program on PATH. */
export function which(name: string, path = process.env.PATH ?? ''): string | undefined {
  return path
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => resolve(join(folder, name)))
    .find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** Runs a command to its end. Its output is shown only in the error. */
export function runQuietly(
  [program, ...args]: string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): void {
  const { status, error, stdout, stderr } = spawnSync(program, args, {
    ...options,
    encoding: 'utf8',
    maxBuffer: 1 << 26,
  });
  if (status !== 0)
    throw new Error(`${program} ${args.join(' ')} failed:\n${error?.message ?? (stdout + stderr).slice(-3000)}`);
}

let setpriv: string[] | undefined;

/** Wraps a command so that the kernel signals it when this process dies, however it dies. The pid stays the command's own. */
export function tiedToParent(command: string[], signal = 'KILL'): string[] {
  if (!setpriv) {
    const found = which('setpriv');
    setpriv = found && spawnSync(found, ['--pdeathsig', 'KILL', 'true']).status === 0 ? [found, '--pdeathsig'] : [];
  }
  return setpriv.length > 0 ? [...setpriv, signal, ...command] : command;
}

/** The command that runs a TypeScript file in one process. */
export function typescript(file: string, ...args: string[]): string[] {
  return [process.execPath, '--require', require.resolve('tsx/cjs'), file, ...args];
}

/** Signals a process, or a process group if `pid` is negative, that may have ended already. */
export function signalIfAlive(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}
