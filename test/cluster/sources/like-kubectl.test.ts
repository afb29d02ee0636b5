import fc from 'fast-check';
import { Source } from '../../../lib';
import { clusterTest, kubectl } from '../../support';
import { fileOf, linesOf } from '../../support/manifests';

const object = (name: string, spec: string) =>
  `apiVersion: fruit.test/v1\nkind: Crate\nmetadata: {name: ${name}, namespace: tools}\nspec:\n${spec}\n`;
const json = (name: string, spec = '{"a":1}') =>
  `{"apiVersion":"fruit.test/v1","kind":"Crate","metadata":{"name":"${name}","namespace":"tools"},"spec":${spec}}`;

/** Long integers are compared as text, since JSON.parse would round them. */
const exactly = (line: string) => JSON.parse(line.replace(/(?<=[:,[])-?\d{16,}(?=[,\]}])/g, '"integer $&"'));

async function expectSame(content: string | Buffer, count: number) {
  const file = fileOf(content);
  const theirs = await kubectl([
    'patch',
    '--local',
    '--type=merge',
    '--patch={}',
    '-f',
    file,
    '-o',
    'jsonpath={@}{"\\n"}',
  ]);
  const ours = linesOf(Source.yamlFile(file)).map(exactly);
  expect(ours).toEqual(theirs.trim().split('\n').map(exactly));
  expect(ours).toHaveLength(count);
}

const SCALARS =
  `y Y yes Yes YES yEs n N no No NO on On ON oN off Off OFF true True TRUE tRUE false ~ null Null NULL nULL
  0 -0 +1 007 0644 0o644 0O7 08 09.5 -012 0x1F 0X1f -0x10 0xG 0b101 -0b11 0b2 1_000 1__0 _1 1_ 0x_f 1,000 1.0 1.10 1. .5 -.5 +.5 . 1e3 1E3 1e+3 1e-3
  1.5e300 1e999 1e 1e21 1e20 12e03 1.2.3 1:30 12:30:45 2001-12-14 2001-12-14T21:59:43.10-05:00 2001-12-14t21:59:43Z 9007199254740993 -9007199254740993
  9223372036854775807 -9223372036854775808 9223372036854775808 18446744073709551616 123456789012345678901234567890 0xffffffffffffffffff = << 100m 1Gi 50% a#b
  http://a/b?c=d 'yes' "0644" '' "\\u00e9\\x41\\U0001F350\\t\\e\\_" é 梨 $\{a}`.split(/\s+/);

clusterTest('scalars get the types that kubectl gives them', () =>
  expectSame(object('a', SCALARS.map((text) => `- ${text}`).join('\n')), 1),
);

clusterTest('so do random scalars that look like numbers', () => {
  const texts = fc.sample(fc.stringOf(fc.constantFrom(...'0011789_.+-exob'), { minLength: 2, maxLength: 6 }), {
    seed: 5,
    numRuns: 4000,
  });
  return expectSame(object('a', texts.map((text) => `- ${text}`).join('\n')), 1);
});

clusterTest('keys, merges, tags and loose indentation mean what they mean to kubectl', () => {
  const specs = [
    '  on: 1\n  no: 2\n  "yes": 3\n  80: a\n  0x10: b\n  1.50: c\n  010: d\n  2001-12-14: e\n  __proto__: f\n  9007199254740993: g',
    '  a: 1\n  b: {c: 1}\n  a: 2\n  b: {d: 2}',
    '  x1: &x {a: 1, b: 1}\n  z: &z {b: 2, c: 2}\n  after: {<<: *x, a: 3}\n  before: {a: 3, <<: *x}\n  list: {<<: [*x, *z]}\n  twice: {<<: *x, <<: *z}\n  quoted: {"<<": *x}',
    '  a: &a [1, &b text]\n  b: [*a, *a, *b]\n  c: &c {<<: {d: 1}}\n  e: {<<: *c}',
    '  a: !!str 123\n  b: !!int "7"\n  c: !!float 1\n  d: !!bool yes\n  e: !!binary aGk=\n  f: !!null ~\n  g: !!str\n  h:\n  i: !!map {}',
    '  a: [\n  1, 2,\n  ]\n  b: "one\n  two"\n  c: \'{\n  "x": 1\n}\'\n  d: "x"#comment\n  e:\tf',
    '  a: |\n    one\n\n      two\n\n  b: >-\n    one\n    two\n\n    three\n  c: |+\n    kept\n\n  d: |2\n      lead\n  e: one\n    two',
  ];
  return expectSame(specs.map((spec, index) => object(`c${index}`, spec)).join('---\n'), specs.length);
});

clusterTest('JSON objects may follow each other', () => {
  const spec =
    '{"a":"}{\\"\\\\","b":"\\ud83c\\udf50\\/","c":9007199254740993,"d":1.0,"e":1e3,"<<":{"f":null},"d":2,"#":"\'"}';
  return expectSame(`${json('a', spec)}${json('b')}\n\n${JSON.stringify(JSON.parse(json('c')), null, '\t')}`, 3);
});

clusterTest('Lists are opened', () => {
  const typed =
    '{apiVersion: fruit.test/v1, kind: CrateList, items: [{metadata: {name: c, namespace: tools}, spec: {a: 1}}]}';
  return expectSame(
    `apiVersion: v1\nkind: List\nitems: [${json('a')}, ${json('b')}]\n---\n${typed}\n---\napiVersion: v1\nkind: List\nitems: []\n`,
    3,
  );
});

const SAVED =
  `\ufeff# fruit\n---\n---\n${object('a', '  text: |\n    é\n    ---\n    b')}--- # next\n# nothing\n---#\n${object('b', '  a: 1')}...\n---\n`.replace(
    /\n/g,
    '\r\n',
  );

clusterTest('a file with a BOM, CRLF and empty documents', () => expectSame(SAVED, 2));
clusterTest('the same file in UTF-16', () => expectSame(Buffer.from(SAVED, 'utf16le'), 2));
