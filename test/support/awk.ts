/** The runtime's awk, loaded as base/programs.sh and judge/wait.sh load it. */
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './cleanup';
import { RUNTIME_SOURCE, tableFiles } from '../../lib/step/runtime';

const ALL = readdirSync(RUNTIME_SOURCE, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.awk'))
  .sort();

const options = (...patterns: RegExp[]): string[] =>
  patterns.flatMap((it) => ALL.filter((path) => it.test(path))).flatMap((path) => ['-f', join(RUNTIME_SOURCE, path)]);

/** The options that load programs, such as "features/patch/tree", with their libraries. */
export function programOptions(...programs: string[]): string[] {
  const layers = programs[0].startsWith('base/') ? 'base' : /^(kube|judge)/.test(programs[0]) ? 'base|kube' : '\\w+';
  const missing = programs.find((it) => !['', '.awk'].some((end) => existsSync(join(RUNTIME_SOURCE, it + end))));
  if (missing) throw new Error(`the runtime has no program ${missing}`);
  return options(new RegExp(`^(${layers})/lib/`), ...programs.map((it) => new RegExp(`^${it}(/[^/]+)?\\.awk$`)));
}

/** The options that load the judge. */
export function judgeOptions(withOperators: boolean): string[] {
  const rules = withOperators ? /^features\/.*\/rules\// : /^features\/(?!operator).*\/rules\//;
  return options(/^(base|kube)\/lib\//, /^judge\/core\//, /^judge\/rules\//, rules, /^judge\/arbiter/);
}

let tablesFolder: string | undefined;

function tables(): string {
  if (tablesFolder) return tablesFolder;
  tablesFolder = tempFolder('tables');
  for (const [name, text] of tableFiles()) writeFileSync(join(tablesFolder, name), text);
  return tablesFolder;
}

/** The environment of a program that works in that folder. */
export function awkEnvironment(work: string): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, LC_ALL: 'C', KUBE_INSTALL_WORK: work, KUBE_INSTALL_TABLES: tables() };
}
