import { posix } from 'node:path';

/** The language that a script's first line declares. */
export interface Interpreter {
  /** `posix` and `bash` can be checked. `shell` is another of the Bourne family. */
  readonly dialect: 'posix' | 'bash' | 'shell' | 'other';
  /** The words that run the script, up to its file name. A shell is told to stop at the first failing command. */
  readonly command: string[];
}

const DIALECTS = new Map<string, Interpreter['dialect']>([
  ...['sh', 'dash', 'ash', 'posh', 'yash'].map((name) => [name, 'posix'] as const),
  ...['ksh', 'mksh', 'zsh'].map((name) => [name, 'shell'] as const),
  ['bash', 'bash'],
]);

/** Reads the `#!` line. A script without one is POSIX sh. */
export function interpreterOf(script: string): Interpreter {
  const words = /^#![ \t]*(\S.*)/.exec(script)?.[1].trim().split(/\s+/) ?? ['sh'];
  const program = words.map((word) => posix.basename(word)).find((word) => !/^(env|busybox|-.*|\w+=.*)$/.test(word));
  const dialect = DIALECTS.get(program ?? '') ?? 'other';
  if (dialect === 'other') return { dialect, command: words };
  // `#!/bin/sh -` ends the options, and ours is still to come.
  return { dialect, command: [...words.filter((word) => !/^--?$/.test(word)), '-e'] };
}
