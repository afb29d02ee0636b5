import * as fs from 'node:fs';
import * as path from 'node:path';

/** The tables that synth and the runtime share: the same place seen from lib/contract and from dist/contract. */
export const TABLES_SOURCE = path.join(__dirname, '..', '..', 'lib', 'contract', 'tables');

/** The rows of a table, each as its cells. A line that starts with "#" is a comment. */
export function readTable(name: string): string[][] {
  return fs
    .readFileSync(path.join(TABLES_SOURCE, name), 'utf8')
    .split(/\r?\n/)
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => line.split('\t'));
}
