import { posix } from 'node:path';

/** The language that a script's `#!` line declares. A script without one is POSIX sh. */
export function dialectOf(script: string): 'posix' | 'bash' | 'other' {
  const words = /^#![ \t]*(\S.*)/.exec(script)?.[1].trim().split(/\s+/) ?? ['sh'];
  const program =
    words.map((word) => posix.basename(word)).find((word) => !/^(env|busybox|-.*|\w+=.*)$/.test(word)) ?? '';
  if (program === 'bash') return 'bash';
  return ['sh', 'dash', 'ash', 'posh', 'yash'].includes(program) ? 'posix' : 'other';
}
