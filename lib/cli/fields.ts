import { isDeepStrictEqual } from 'node:util';

/** A field that differs. A side that lacks the field has no member, and neither side has one where values are hidden. */
export interface FieldChange {
  readonly field: string;
  readonly live?: unknown;
  readonly declared?: unknown;
}

/** What the server changes on every write, or no apply sets. */
const BOOKKEEPING = new Set(['status', 'metadata.generation', 'metadata.resourceVersion', 'metadata.managedFields']);

function isTree(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function hasNames(list: unknown[]): boolean {
  const names = list.map((item) => (item as { name?: unknown } | null)?.name);
  return names.every((name) => typeof name === 'string') && new Set(names).size === names.length;
}

/** The members of a map or a list under the text that they add to a path. */
function members(tree: object, byName: boolean): Map<string, unknown> {
  if (Array.isArray(tree)) return new Map(tree.map((item, index) => [`[${byName ? item.name : index}]`, item]));
  return new Map(
    Object.entries(tree).map(([key, item]) => [/^[\w-]+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`, item]),
  );
}

/** The fields in which two objects differ. Elements of a list are paired by their names, if they have any. */
export function changedFields(live: unknown, declared: unknown, path = ''): FieldChange[] {
  const field = path.replace(/^\./, '');
  if (BOOKKEEPING.has(field) || isDeepStrictEqual(live, declared)) return [];
  const whole = [{ field, live, declared }];
  if (!isTree(live) || !isTree(declared) || Array.isArray(live) !== Array.isArray(declared)) return whole;
  const byName = [live, declared].every((it) => Array.isArray(it) && hasNames(it));
  const [before, after] = [members(live, byName), members(declared, byName)];
  const changes = [...new Set([...before.keys(), ...after.keys()])].flatMap((key) =>
    changedFields(before.get(key), after.get(key), path + key),
  );
  return byName && changes.length === 0
    ? [{ field, live: [...before.keys()].join(''), declared: [...after.keys()].join('') }]
    : changes;
}

/** A change as lines. Of text with several lines, those that both sides start and end with are left out. */
export function describeChange({ field, live, declared }: FieldChange): string[] {
  if (live === undefined && declared === undefined) return [`${field}: (hidden)`];
  if (typeof live !== 'string' || typeof declared !== 'string' || !`${live}${declared}`.includes('\n')) {
    return [`${field}: ${JSON.stringify(live) ?? '(none)'} -> ${JSON.stringify(declared) ?? '(none)'}`];
  }
  const [before, after] = [live.split('\n'), declared.split('\n')];
  const both = (): boolean => before.length > 0 && after.length > 0;
  while (both() && before[0] === after[0]) [before, after].forEach((lines) => lines.shift());
  while (both() && before.at(-1) === after.at(-1)) [before, after].forEach((lines) => lines.pop());
  const marked = (sign: string, lines: string[]): string[] =>
    lines.map((line) => `  ${sign} ${line.replace(/[^\P{Cc}\t]/gu, '?')}`);
  return [`${field}:`, ...marked('-', before), ...marked('+', after)];
}
