/** The shells and awks that the runtime must work with, and a PATH that holds next to nothing. */
import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { basename, isAbsolute, join } from 'node:path';
import { busybox } from '../sandbox/debian';
import { which } from '../sandbox/programs';
import { tempFolder } from './cleanup';

export interface Program {
  readonly name: string;
  /** The binary, if this machine has it. Busybox needs a link named `sh` or `awk`, or `command`. */
  readonly path?: string;
  /** The arguments that start it. */
  readonly command: string[];
}

const BUSYBOX = busybox();

function program(name: string, applet: string): Program {
  const path = name === 'busybox' ? BUSYBOX : which(name);
  return { name, path, command: [path ?? name, ...(name === 'busybox' ? [applet] : [])] };
}

export const SHELLS = ['dash', 'bash', 'busybox', 'ksh', 'mksh', 'yash', 'posh'].map((name) => program(name, 'sh'));
export const AWKS = ['mawk', 'gawk', 'busybox', 'original-awk'].map((name) => program(name, 'awk'));

/** Why `barePath` cannot work; undefined when it can. Always undefined in CI, where the test must fail instead. */
export const noBusybox = BUSYBOX || process.env.CI === 'true' ? undefined : 'busybox is not installed';

/**
 * One `describe` a program, or in `npm run quick` for the first alone. A missing program is a skipped test, or a failed
 * one when CI is `true`.
 */
export function describeEach(programs: Program[], define: (program: Program) => void): void {
  for (const each of process.env.KUBE_INSTALL_QUICK ? programs.slice(0, 1) : programs) {
    describe(each.name, () => {
      if (each.path) return define(each);
      const reason = `${each.name} is not installed`;
      const fail = (): never => {
        throw new Error(`${reason}, and CI must test with it`);
      };
      return process.env.CI === 'true'
        ? test('is installed', fail)
        : test.skip(`every test (skipped: ${reason})`, fail);
    });
  }
}

export interface BarePathOptions {
  /** What `sh` is: one of SHELLS, or its name. Busybox by default. */
  readonly shell?: Program | string;
  /** What `awk` is: one of AWKS, or its name. Busybox by default. */
  readonly awk?: Program | string;
  /** More programs, as names on PATH or absolute paths. They replace any of the same name. */
  readonly extra?: string[];
  /** Names to leave out. */
  readonly without?: string[];
}

/** A new folder that holds only busybox's applets, `sh` and, in the sandbox, `kubectl`. Use it as the whole PATH. */
export function barePath({
  shell = 'busybox',
  awk = 'busybox',
  extra = [],
  without = [],
}: BarePathOptions = {}): string {
  const multiCall = locate('busybox');
  const applets = execFileSync(multiCall, ['--list'], { encoding: 'utf8' }).trim().split('\n');
  const links = new Map(applets.map((applet) => [applet, multiCall]));
  links.set('sh', locate(shell)).set('awk', locate(awk));
  if (process.env.KUBE_INSTALL_SANDBOX) links.set('kubectl', locate('kubectl'));
  for (const name of extra) links.set(basename(name), locate(name));
  const folder = tempFolder('path');
  for (const [name, target] of links) if (!without.includes(name)) symlinkSync(target, join(folder, name));
  return folder;
}

function locate(wanted: Program | string): string {
  const name = typeof wanted === 'string' ? wanted : wanted.name;
  const path = isAbsolute(name) ? name : program(name, '').path;
  if (!path) throw new Error(`${name} is not installed`);
  return path;
}
