import { readFileSync } from 'node:fs';
import { readTable } from '../../lib/contract/table-files';
import { RUNTIME_SOURCE } from '../../lib/step/runtime';
import { indexFile, indexRuntime } from '../support/runtime-index';
import { breaches, isRemote, usesBetweenModules } from '../support/runtime-modules';

const files = indexRuntime(RUNTIME_SOURCE);

test('a module uses only what a module below it offers, and offers only what is used', () => {
  expect(breaches(files)).toEqual([]);
});

test.each([
  ['features/patch/x.sh', 'x() { write_record; }', 'uses write_record, which its module does not offer'],
  ['features/patch/x.sh', 'x() { echo "a $BATCH"; }', 'uses $BATCH, which its module does not offer'],
  ['features/patch/x.sh', 'x() { cat "$WORK/doomed"; }', 'uses ./doomed, which its module does not offer'],
  ['features/patch/x.sh', 'x() { program kube/wanted; }', 'uses kube/wanted, which its module does not offer'],
  [
    'features/patch/x.sh',
    'x() { y=$(read_manifest); }',
    'uses read_manifest of features/tool/source, which is not below it',
  ],
  ['kube/x.sh', 'x() { persist "$1" save_record; }', 'uses save_record of inventory, which is not below it'],
  ['features/patch/rules/x.awk', 'END { RANK[1] = 0 }', 'uses RANK, which its module does not offer'],
  ['base/lib/x.awk', 'function x(it) { return name_of(it) }', 'uses name_of of kube, which is not below it'],
  ['base/x.sh', '# Offers: x\nx() { :; }', 'offers x, which no other module uses'],
])('%s with %s is a breach', (path, text, breach) => {
  expect(breaches([...files, indexFile(path, `${text}\n`)])).toContain(`${path} ${breach}`);
});

test('docs/architecture.md names every variable and work file that modules share', () => {
  const manual = readFileSync(`${__dirname}/../../docs/architecture.md`, 'utf8');
  const shared = usesBetweenModules(files).filter(({ name }) => name.kind !== 'function');
  expect([...new Set(shared.map(({ word }) => word))].filter((word) => !manual.includes(`\`${word}\``))).toEqual([]);
});

test('each shell function is defined once, and each hook has its function', () => {
  const defined = files
    .filter((file) => !isRemote(file) && !['main.sh', 'worker.sh'].includes(file.path))
    .flatMap(({ defines }) => defines.filter(({ language }) => language === 'sh').map(({ text }) => text));
  expect(defined.filter((name, index) => defined.indexOf(name) !== index)).toEqual([]);
  const called = files.flatMap(({ text }) =>
    [...text.matchAll(/^[^#\n'"]*(?:"[^"\n]*"[^#\n'"]*)*\bhook ([a-z_]+)/gm)].filter(() => text.includes('shell=sh')),
  );
  expect([...new Set(called.map((match) => `on_${match[1]}`))].sort()).toEqual(
    defined.filter((name) => name.startsWith('on_')).sort(),
  );
});

// The wrapper's bytes are in users' machines' user data.
test('no line is over 120 columns', () => {
  const long = files
    .filter(({ path }) => !path.endsWith('startup/wrapper.sh'))
    .flatMap(({ path, text }) =>
      text.split('\n').flatMap((line, at) => (line.length > 120 ? [`${path}:${at + 1}`] : [])),
    );
  expect(long).toEqual([]);
});

test('a built-in kind that has a rule in code has the trait by which it is read', () => {
  const ruled = files.flatMap(({ text }) =>
    [...text.matchAll(/^[^#]*?next_object\("([\w.]+)"\)/gm)].map((it) => it[1]),
  );
  const unread = readTable('kinds.tsv')
    .filter(([type, , , , , traits]) => ruled.includes(type) && /built-in/.test(traits) && !/status/.test(traits))
    .map(([type]) => type);
  // A Service is read only if it is of type LoadBalancer.
  expect(unread).toEqual(['Service']);
});
