import { readFileSync, readdirSync } from 'node:fs';

export interface LiveProcess {
  readonly pid: number;
  readonly command: string;
}

/** The live processes that have this variable in their environment. Children inherit it, even as orphans. Linux only. */
export function processesWith(name: string, value: string): LiveProcess[] {
  return readdirSync('/proc')
    .filter((entry) => /^\d+$/.test(entry))
    .flatMap((pid) => {
      try {
        if (!readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0').includes(`${name}=${value}`)) return [];
        return [
          { pid: Number(pid), command: readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').trim() },
        ];
      } catch {
        return []; // It has just ended, or is another user's.
      }
    });
}
