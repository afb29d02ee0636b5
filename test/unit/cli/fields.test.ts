import { changedFields, describeChange } from '../../../lib/cli/fields';

const lines = (live: unknown, declared: unknown) => changedFields(live, declared).flatMap(describeChange);
const a = { name: 'a', image: 'box:1' };
const b = { name: 'b', image: 'box:1' };

test.each([
  [
    'bookkeeping and status',
    { metadata: { generation: 1 }, status: { a: 1 } },
    { metadata: { generation: 2 }, status: { a: 2 } },
    [],
  ],
  [
    'a field named status lower down',
    { data: { status: 'a' } },
    { data: { status: 'b' } },
    ['data.status: "a" -> "b"'],
  ],
  [
    'added, removed and null',
    { a: 1, c: null },
    { b: false, c: 0 },
    ['a: 1 -> (none)', 'c: null -> 0', 'b: (none) -> false'],
  ],
  ['a key with dots', { labels: { 'a.b/c': 'x' } }, { labels: { 'a.b/c': 'y' } }, ['labels["a.b/c"]: "x" -> "y"']],
  [
    'named elements',
    { all: [a, b] },
    { all: [{ ...b, image: 'box:2' }] },
    ['all[a]: {"name":"a","image":"box:1"} -> (none)', 'all[b].image: "box:1" -> "box:2"'],
  ],
  ['named elements in another order', { all: [a, b] }, { all: [b, a] }, ['all: "[a][b]" -> "[b][a]"']],
  ['other elements', { args: ['x', 'y'] }, { args: ['x', 'z'] }, ['args[1]: "y" -> "z"']],
  ['a list in place of a map', { a: {} }, { a: [] }, ['a: {} -> []']],
  ['text of several lines', { t: 'a\nb\nc' }, { t: 'a\n\x1b[2J\nb\nc' }, ['t:', '  + ?[2J']],
])('%s', (_, live, declared, expected) => {
  expect(lines(live, declared)).toEqual(expected);
});
