import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTable } from '../../lib/contract/table-files';
import { kindInfo } from '../../lib/core/kinds';
import { TABLES_SOURCE, writeRuntime } from '../../lib/step/runtime';
import { tempFolder } from '../support/cleanup';

test('every table is shipped with the runtime', () => {
  const folder = tempFolder('runtime');
  writeRuntime(folder, []);

  expect(readdirSync(join(folder, 'tables'))).toEqual([...readdirSync(TABLES_SOURCE), 'health.tsv'].sort());
  expect(readFileSync(join(folder, 'tables', 'kinds.tsv'))).toEqual(readFileSync(join(TABLES_SOURCE, 'kinds.tsv')));
});

test('each row of kinds is well formed, and no type or bare kind has two', () => {
  const rows = readTable('kinds.tsv');
  const bare = rows.filter((row) => row[5].split(',').includes('bare'));
  const form = /^\S+ (namespace|cluster|-) (label|subdomain|segment) (\d+|-) \d+ [a-z,-]+$/;

  expect(rows.filter((row) => !form.test(row.join(' ')))).toEqual([]);
  expect(bare.filter(([, scope]) => scope === '-')).toEqual([]);
  expect(new Set(rows.map(([type]) => type)).size).toBe(rows.length);
  expect(new Set(bare.map(([type]) => type.split('.')[0])).size).toBe(bare.length);
});

test.each([
  ['Deployment', undefined, { type: 'Deployment.apps', namespaced: true, nameRule: 'subdomain', strategic: true }],
  ['Namespace', 'v1', { type: 'Namespace', namespaced: false, nameRule: 'label', strategic: true }],
  ['Route', undefined, { type: 'Route.route.openshift.io', namespaced: true, nameRule: 'segment', strategic: false }],
  ['APIService', undefined, expect.objectContaining({ namespaced: false, strategic: false })],
  ['Service', 'fruit.test/v1', { type: 'Service.fruit.test', nameRule: 'segment', strategic: false }],
  ['Ingress', 'extensions/v1beta1', { type: 'Ingress.extensions', nameRule: 'subdomain', strategic: false }],
  ['Subscription', undefined, undefined],
])('what is known of %s in %s', (kind, apiVersion, info) => {
  expect(kindInfo(kind, apiVersion)).toEqual(info);
});
