import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, Testing as Cdk8s } from 'cdk8s';
import { Token } from 'cdktf';
import { Source } from '../../../lib';
import { configMap, placeIn, synthesized, tool } from '../../support';
import { fileOf, folderOf, linesOf, objectsOf, refusalOf } from '../../support/manifests';

const yaml = (name: string, data = '  key: value') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n${data}\n`;
const namesOf = (source: Source) => objectsOf(source).map((object) => object.metadata.name);

describe('a file as people save it', () => {
  const text = `# fruit\n---\n${yaml('a', '  text: |\n    é 🍐\n    ---\n    end')}---\n---\n# only a comment\n--- # next\n${yaml('b')}---\n${yaml('c')}---\n`;

  test.each<[string, string | Buffer]>([
    ['LF', text],
    ['CRLF and a BOM', `\ufeff${text.replace(/\n/g, '\r\n')}`],
    ['CR', text.replace(/\n/g, '\r')],
    ['UTF-16 LE', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['UTF-16 BE', Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
    ['joined files, each with a BOM', text.replace(/^apiVersion|^---/gm, '\ufeff$&')],
    ['no last line end', text.slice(0, -5)],
  ])('%s', (_, content) => {
    expect(objectsOf(Source.yamlFile(fileOf(content))).map(({ metadata, data }) => [metadata.name, data])).toEqual([
      ['a', { text: 'é 🍐\n---\nend\n' }],
      ['b', { key: 'value' }],
      ['c', { key: 'value' }],
    ]);
  });
});

describe('an error gives the file and the line, and quotes no value', () => {
  const secret = (value: string) =>
    `${yaml('first')}---\n# the login\n${yaml('login', `  password: ${value}\n  other: x`)}`;

  test.each<[string, string | Buffer, string]>([
    ['an alias', secret('*hunter2'), 'app.yaml:14) is not valid YAML: unidentified alias; quote a value'],
    ['a tag', secret('!hunter2 x'), 'app.yaml:14) is not valid YAML: unknown tag; quote a value'],
    ['a tag handle', secret('!hunter2!x y'), 'app.yaml:14) is not valid YAML: undeclared tag handle;'],
    ['a colon', secret('hunter2: x'), 'app.yaml:14) is not valid YAML'],
    [
      'an open quote',
      secret('"hunter2'),
      'app.yaml:15) is not valid YAML: unexpected end of the stream within a double quoted scalar',
    ],
    ['a tab', yaml('a', '  a: b\n\tpassword: hunter2'), 'app.yaml:7) is not valid YAML'],
    ['Latin-1', Buffer.from(secret('hunter2é'), 'latin1'), 'app.yaml:14) is not valid UTF-8; save the file as UTF-8'],
    [
      'UTF-16 with no BOM',
      Buffer.from(secret('hunter2'), 'utf16le'),
      'app.yaml:1) is not valid UTF-8; save the file as UTF-8',
    ],
    [
      'a lost separator',
      yaml('a') + yaml('hunter2'),
      'app.yaml:8) has a second kind in one document; put a "---" line',
    ],
    ['infinity', secret('.inf'), 'app.yaml:9) holds NaN or infinity'],
    ['a document that is no object', `${yaml('a')}---\nhunter2\n`, 'app.yaml:8) is not an object'],
    ['no kind', '\n\napiVersion: v1\ndata: {password: hunter2}', 'app.yaml:3) has no kind'],
    [
      'a number as a name',
      yaml('2024'),
      'app.yaml:1) has a ConfigMap whose metadata.name is of type number; give a string; in YAML, quote it',
    ],
    ['cut JSON', `${JSON.stringify(configMap('a'))}\n{"kind":\n"hunter2",\n`, 'app.yaml:3) is not valid YAML'],
    [
      'the second of two JSON objects',
      `${JSON.stringify(configMap('a'))}\n\n{"data": "hunter2"}`,
      'app.yaml:3) has no apiVersion',
    ],
    [
      'a character that an apply would change',
      secret('"hunter2\\N"'),
      'app.yaml:9) has the character U+0085 in data.password',
    ],
    ['a Markdown fence', `\`\`\`yaml\n${yaml('hunter2')}\`\`\`\n`, 'app.yaml:1) has a Markdown fence; remove it'],
    [
      'a comment in JSON',
      `// the login\n${JSON.stringify(configMap('hunter2'), null, 2)}`,
      'app.yaml:1) has a comment that is not YAML or JSON',
    ],
    ['a no-break space', yaml('hunter2').replace('kind: ', 'kind:\u00a0'), 'app.yaml:2) has a no-break space'],
    [
      'a template as a value',
      secret('{{ hunter2 }}'),
      'app.yaml:9) has a map as a key, as "{{ ... }}" makes; if it is a template, render it',
    ],
    ['a template as a line', `{{- if .hunter2 }}\n${yaml('a')}{{- end }}`, 'app.yaml:1) has a "{{"'],
    ['a misspelt kind', yaml('a').replace('ConfigMap', 'Config Map'), 'app.yaml:1) has the kind "Config Map"'],
    ['a merge of a scalar', yaml('a', '  <<: hunter2'), 'app.yaml:1) has a "<<" whose value is not a map'],
  ])('%s', (_, content, expected) => {
    const message = refusalOf(Source.yamlFile(fileOf(content)));
    expect(message).toMatch(/^ToolDeployment "test\/app": source \(/);
    expect(message).toContain(expected);
    expect(message).not.toContain('hunter2');
  });

  test.each(['', '# nothing\n---\n---\n', 'apiVersion: v1\nkind: List\nitems:\n'])(
    'a file with no objects: %j',
    (content) => {
      expect(refusalOf(Source.yamlFile(fileOf(content)))).toContain('source has no objects');
    },
  );

  test('a path that is missing, a folder, or a token', () => {
    expect(refusalOf(Source.yamlFile('absent.yaml'))).toContain('names absent.yaml, which does not exist');
    expect(refusalOf(Source.yamlFile(folderOf({})))).toContain(
      'which is not a file; name a file; Source.folder reads a folder',
    );
    expect(refusalOf(Source.yamlFile(Token.asString({ resolve: () => 'a' })))).toContain('has a token in its path');
  });
});

describe('limits', () => {
  const levels = (first: string, next: (below: string) => string, count: number) =>
    yaml(
      'a',
      [
        `  l0: &l0 ${first}`,
        ...Array.from({ length: count }, (_, n) => `  l${n + 1}: &l${n + 1} ${next(`*l${n}`)}`),
      ].join('\n'),
    );
  const nine = (below: string) => `[${Array(9).fill(below)}]`;

  test.each([
    ['aliases that multiply', levels('x', nine, 30), 'over 2500000 values, with its aliases written out'],
    ['merges that multiply', levels('{a: 1}', (below) => `{<<: ${nine(below)}}`, 30), 'over 2500000 values'],
    ['aliases of a long string', levels('x'.repeat(100_000), nine, 3), 'over 32 MiB'],
    ['an alias of itself', yaml('a', '  a: &a [*a]'), 'nested more than 100 deep, or contains itself'],
    ['a chain of aliases', levels('x', (below) => `[${below}]`, 200), 'nested more than 100 deep'],
    ['brackets', yaml('a', `  a: ${'['.repeat(100_000)}`), 'text:6) is nested more than 100 deep'],
    ['too many objects', Array.from({ length: 4001 }, (_, n) => yaml(`c${n}`)).join('---\n'), 'has 4001 objects'],
  ])('refuses %s', (_, text, expected) => expect(refusalOf(Source.yaml(text))).toContain(expected));

  test('takes the deepest nesting and a thousand aliases', () => {
    expect(linesOf(Source.yaml(yaml('a', `  a: ${'['.repeat(99)}1${']'.repeat(99)}`)))[0]).toContain(
      `${'['.repeat(99)}1]`,
    );
    expect(objectsOf(Source.yaml(yaml('a', `  a: &a {b: 1}\n  c: [${Array(1000).fill('*a')}]`)))[0].data.c).toEqual(
      Array(1000).fill({ b: 1 }),
    );
  });

  test('refuses a huge file without reading it', () => {
    const file = fileOf('');
    truncateSync(file, 3 * 2 ** 30);
    expect(refusalOf(Source.yamlFile(file))).toContain('takes the source over 32 MiB');
  });
});

describe('a folder', () => {
  const files = {
    'b.yml': yaml('b'),
    'a.json': configMap('a'),
    'C.YAML': yaml('c'),
    'README.md': '# no',
    '.lint.yaml': 'a: b',
    'empty.yaml': '',
    'more/d.yaml': yaml('d'),
  };

  test('gives its manifests in a fixed order', () =>
    expect(namesOf(Source.folder(folderOf(files)))).toEqual(['c', 'a', 'b']));
  test('gives those of inner folders when asked', () =>
    expect(namesOf(Source.folder(folderOf(files), { recursive: true }))).toEqual(['c', 'a', 'b', 'd']));
  test('is refused if it is a kustomization', () =>
    expect(refusalOf(Source.folder(folderOf({ 'kustomization.yaml': '' })))).toContain(
      'build it with Source.kustomize',
    ));

  test('is refused if it links to itself', () => {
    const folder = folderOf(files);
    symlinkSync(folder, join(folder, 'again'));
    expect(refusalOf(Source.folder(folder, { recursive: true }))).toContain('cannot be read (ELOOP)');
  });
});

describe('objects', () => {
  test("of cdk8s's toJson() work as they are", () => {
    const chart = Cdk8s.chart();
    new ApiObject(chart, 'links', { apiVersion: 'v1', kind: 'ConfigMap', data: { a: '${b}', unset: undefined } });
    const [made] = chart.toJson();
    expect(objectsOf(Source.objects(chart.toJson()))).toEqual([
      { ...made, metadata: { name: made.metadata.name, namespace: 'tools' }, data: { a: '${b}' } },
    ]);
  });

  test.each([
    ['ConfigMap', 'Links'],
    ['ConfigMap', 'a_b'],
    ['ConfigMap', 'a'.repeat(254)],
    ['Service', 'a.b'],
    ['Crate', 'a/b'],
    ['Crate', '--all'],
  ])('a %s may not be named %s', (kind, name) => {
    expect(refusalOf(Source.objects([{ apiVersion: 'v1', kind, metadata: { name } }]))).toContain(
      `source (objects[0]) metadata.name "${name}" is not a valid name; use`,
    );
  });

  test('may be declared only once', () => {
    expect(refusalOf(Source.yaml(`${yaml('a')}---\n${yaml('a\n  namespace: tools')}`))).toContain(
      'source declares ConfigMap tools/a twice',
    );
    expect(() =>
      synthesized((stack) => {
        const namespace = placeIn(stack, 'tools');
        for (const id of ['one', 'two']) tool(namespace, id, [configMap('a')]);
      }),
    ).toThrow('"test/two": source declares ConfigMap tools/a, as "test/one" does');
  });

  test('a list token inside text is refused, where YAML would take it for a comment', () => {
    expect(refusalOf(Source.yaml(yaml('a', `  a: ${Token.asList({ resolve: () => [] })}`)))).toContain(
      'has a list token inside its text',
    );
  });
});
