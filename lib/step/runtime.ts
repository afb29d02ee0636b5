import * as fs from 'node:fs';
import * as path from 'node:path';
import { TABLES_SOURCE } from '../contract/table-files';
import { Checks } from '../core/checks';
import { builtInRules, healthTable } from '../core/health-rules';
import { digestOf } from '../terraform/encoder';

export { TABLES_SOURCE };

/** The runtime's source: the same place seen from lib/step and from dist/step. */
export const RUNTIME_SOURCE = path.join(__dirname, '..', '..', 'lib', 'shell');

/** The folder of the file whose name says which runtime this is. `require_own_runtime` in base/plan.sh looks for it. */
const MARKS = 'marks';

let runtime: { files: Map<string, string>; digest: string } | undefined;

/** A file of the runtime. */
export function runtimeFile(name: string): string {
  return sourceFile(RUNTIME_SOURCE, name);
}

/** The runtime's tables by name: those of lib/contract, and one of the built-in health rules. */
export function tableFiles(): [string, string][] {
  return [
    ...filesIn(TABLES_SOURCE).map((name): [string, string] => [name, sourceFile(TABLES_SOURCE, name)]),
    ['health.tsv', healthTable(builtInRules(), new Checks('lib/contract/health'), 'rules')],
  ];
}

/** The digest of the runtime. A plan holds it, and runs with no other. */
export function runtimeDigest(): string {
  return readRuntime().digest;
}

/** The mark of this runtime, as a file of its folder. */
export function runtimeMark(): [string, string] {
  return [`${MARKS}/${runtimeDigest()}`, 'A plan runs only with the runtime whose digest is the name of this file.\n'];
}

/**
 * Makes a folder hold the runtime and the given files, keyed by their paths in it. An apply may be running from it, so
 * a file that has not changed is not touched, and another runtime's mark goes before any of its files.
 */
export function writeRuntime(folder: string, files: Iterable<[string, string | Buffer]>): void {
  const wanted = new Map<string, string | Buffer>([...readRuntime().files, ...files]);
  const stale = (fs.existsSync(folder) ? filesIn(folder) : []).filter((name) => !wanted.has(name));
  for (const name of stale) fs.rmSync(path.join(folder, name));
  for (const [name, content] of wanted) {
    const file = path.join(folder, name);
    if (fs.existsSync(file) && fs.readFileSync(file).equals(Buffer.from(content))) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(`${file}.new`, content);
    fs.renameSync(`${file}.new`, file);
  }
  for (const name of stale) removeEmptyFolders(folder, path.dirname(name));
}

/** With LF line ends, whatever the checkout did to it. */
function sourceFile(folder: string, name: string): string {
  return fs.readFileSync(path.join(folder, name), 'utf8').replace(/\r\n/g, '\n');
}

function readRuntime(): { files: Map<string, string>; digest: string } {
  if (runtime) return runtime;
  const files = [
    ...filesIn(RUNTIME_SOURCE).map((name): [string, string] => [name, runtimeFile(name)]),
    ...tableFiles().map(([name, text]): [string, string] => [`tables/${name}`, text]),
  ];
  return (runtime = { files: new Map(files), digest: digestOf(JSON.stringify(files)) });
}

/** Sorted, with the marks first. */
function filesIn(folder: string): string[] {
  const names = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => fs.lstatSync(path.join(folder, name)).isFile())
    .map((name) => name.split(path.sep).join('/'))
    .sort();
  const isMark = (name: string): boolean => name.startsWith(`${MARKS}/`);
  return [...names.filter(isMark), ...names.filter((name) => !isMark(name))];
}

function removeEmptyFolders(root: string, name: string): void {
  const folder = path.join(root, name);
  if (name === '.' || !fs.existsSync(folder) || fs.readdirSync(folder).length > 0) return;
  fs.rmdirSync(folder);
  removeEmptyFolders(root, path.dirname(name));
}
