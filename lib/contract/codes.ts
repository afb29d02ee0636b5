import * as fs from 'node:fs';
import * as path from 'node:path';
import { load } from 'js-yaml';
import { TABLES_SOURCE } from './table-files';

/** What a failure's code stands for. */
export interface Explanation {
  readonly code: string;
  readonly title: string;
  readonly meaning: string;
  readonly remedy: string;
}

/** The codes of codes.yaml, in order. */
export function explanations(): Explanation[] {
  const text = fs.readFileSync(path.join(TABLES_SOURCE, '..', 'codes.yaml'), 'utf8');
  const all = load(text) as Record<string, [string, string, string]>;
  return Object.entries(all).map(([code, [title, meaning, remedy]]) => ({ code, title, meaning, remedy }));
}
