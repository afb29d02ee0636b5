import * as fs from 'node:fs';
import * as path from 'node:path';
import { load } from 'js-yaml';
import { Checks } from './checks';
import { containsToken } from './tokens';
import { HealthRule, HealthTest } from '../contract/health-rule';
import { TABLES_SOURCE } from '../contract/table-files';

const BUILT_IN = path.join(TABLES_SOURCE, '..', 'health');
const LISTS = ['exempt', 'failed', 'degraded', 'progressing', 'healthy'] as const;
const RULE_FIELDS = ['group', 'kind', 'statusless', ...LISTS, 'messagePaths', 'operatorSelector'];
const COMPARISONS = ['oneOf', 'equalsPath', 'atLeastPath'] as const;
const TEST_FIELDS = ['condition', 'status', 'reasons', 'path', ...COMPARISONS, 'contains', 'every', 'negate', 'also'];
const MOST_DEPTH = 10;

/** Checks rules, and returns them as the table that judge/rules/by-rule.awk reads: lines of a type, a tab and JSON. */
export function healthTable(rules: HealthRule[] | undefined, checks: Checks, prop: string): string {
  const types = new Set<string>();
  const lines = checks.each(prop, rules, (rule, within) => {
    const checked = checkRule(rule, within);
    const type = rule.group ? `${rule.kind}.${rule.group}` : rule.kind;
    if (types.has(type)) within.refuse('', `is a second rule for ${type}`, 'merge the two');
    types.add(type);
    return `${type}\t${JSON.stringify(checked)}\n`;
  });
  return lines.join('');
}

/** The rules of lib/contract/health, where `kinds` gives several kinds one rule. */
export function builtInRules(): HealthRule[] {
  const read = (name: string): unknown => load(fs.readFileSync(path.join(BUILT_IN, name), 'utf8'));
  const entries = fs.readdirSync(BUILT_IN).sort().flatMap(read) as (HealthRule & { kinds: string[] })[];
  return entries.flatMap(({ kinds, ...rule }) => kinds.map((kind) => ({ ...rule, kind })));
}

function checkRule(rule: HealthRule, checks: Checks): object {
  checkFields(rule, RULE_FIELDS, checks);
  if (typeof rule.group !== 'string' || !/^((\*\.)?[a-z0-9]([-a-z0-9.]*[a-z0-9])?)?$/.test(rule.group)) {
    const remedy = 'give the API group with no version, such as "cert-manager.io", or "" for the core group';
    checks.refuse('group', rule.group === undefined ? 'is missing' : `is ${JSON.stringify(rule.group)}`, remedy);
  }
  if (!/^([A-Z][A-Za-z0-9-]*|[a-z][A-Za-z0-9-]*|\*)$/.test(checks.text('kind', rule.kind)))
    checks.refuse('kind', `is ${JSON.stringify(rule.kind)}`, 'give one kind, such as "Certificate", or "*"');
  const lists = LISTS.map((list) => [list, checkTests(list, rule[list], checks, 0)] as const);
  const given = lists.find(([, tests]) => tests);
  if (checks.flag('statusless', rule.statusless) && given)
    checks.refuse('statusless', `and ${given[0]} exclude each other`, 'give only one of them');
  if (!rule.statusless && !rule.healthy?.length)
    checks.refuse('healthy', 'is missing or empty', 'give a test, such as { condition: "Ready" }, or set statusless');
  return {
    statusless: rule.statusless,
    ...Object.fromEntries(lists),
    messagePaths: rule.messagePaths && checks.each('messagePaths', rule.messagePaths, (it, at) => pathOf('', it, at)),
    operatorSelector: checks.selector('operatorSelector', rule.operatorSelector),
  };
}

function checkTests(prop: string, tests: HealthTest[] | undefined, checks: Checks, depth: number): object | undefined {
  if (depth > MOST_DEPTH) checks.refuse(prop, `is nested more than ${MOST_DEPTH} deep`, 'list the tests side by side');
  const checked = checks.each(prop, tests, (test, within) => checkTest(test, within, depth));
  return checked.length > 0 ? checked : undefined;
}

function checkTest(test: HealthTest, checks: Checks, depth: number): object {
  checkFields(test, TEST_FIELDS, checks);
  const isCondition = test.condition !== undefined;
  if (!isCondition && test.path === undefined) checks.refuse('condition or path', 'is missing', 'give one of them');
  const stray = (isCondition ? COMPARISONS : (['status', 'reasons'] as const)).find((it) => test[it] !== undefined);
  if (stray)
    checks.refuse(stray, `has no meaning ${isCondition ? 'with' : 'without'} condition`, 'drop one or the other');
  checks.oneOf(test, [...COMPARISONS], true);
  for (const prop of ['condition', 'contains'] as const) if (test[prop] !== undefined) checks.text(prop, test[prop]);
  if (test.status !== undefined && !['True', 'False', 'Unknown'].includes(test.status))
    checks.refuse('status', `is ${JSON.stringify(test.status)}`, 'give "True", "False" or "Unknown", in quotes');
  if (checks.flag('every', test.every) && !test.path?.includes('[*]'))
    checks.refuse('every', 'has no meaning without [*] in path', 'drop it');
  checks.flag('negate', test.negate);
  const optionalPath = (prop: 'path' | 'equalsPath' | 'atLeastPath'): string | undefined =>
    test[prop] === undefined ? undefined : pathOf(prop, test[prop], checks);
  return {
    ...test,
    path: optionalPath('path'),
    equalsPath: optionalPath('equalsPath'),
    atLeastPath: optionalPath('atLeastPath'),
    reasons: valuesOf('reasons', test.reasons, checks),
    oneOf: valuesOf('oneOf', test.oneOf, checks),
    also: checkTests('also', test.also, checks, depth + 1),
  };
}

function checkFields(value: object, known: string[], checks: Checks): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    checks.refuse('', 'is not an object', `give one with some of ${known.join(', ')}`);
  for (const [name, member] of Object.entries(value)) {
    if (!known.includes(name)) checks.refuse(name, 'is not a known field', `choose from ${known.join(', ')}`);
    const isNested = name === 'also' || (LISTS as readonly string[]).includes(name);
    if (!(isNested && Array.isArray(member)) && containsToken(member))
      checks.refuse(name, 'holds a token', 'give a value that is known at synth');
  }
}

function valuesOf(prop: string, values: unknown[] | undefined, checks: Checks): string[] | undefined {
  if (values === undefined) return undefined;
  if (checks.list(prop, values).length === 0) checks.refuse(prop, 'is empty', 'give a value, or drop it');
  return checks.each(prop, values, (value, within) =>
    typeof value === 'object' ? within.refuse('', 'is not text', 'give a string') : String(value),
  );
}

/** As the runtime's flat form writes it: "status.parents.*.conditions". */
function pathOf(prop: string, given: string, checks: Checks): string {
  const flat = checks
    .text(prop, given)
    .replace(/^\./, '')
    .replace(/\[(\d+|\*)\]/g, '.$1');
  if (/^[^\s.[\]{}$"'\\]+(\.[^\s.[\]{}"'\\]+)*$/.test(flat)) return flat;
  return checks.refuse(
    prop,
    `is ${JSON.stringify(given)}`,
    'write it with dots, [0] and [*], such as "status.phase"; a filter of JSONPath is a test with condition',
  );
}
