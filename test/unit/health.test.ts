import { TerraformVariable } from 'cdktf';
import { Cluster } from '../../lib';
import { run } from '../../lib/cli/commands';
import { synthesized } from '../support';
import { fileOf } from '../support/manifests';

const RULE = { group: 'fruit.example', kind: 'Crate', healthy: [{ condition: 'Sealed' }] };
const testing = (test: object) => ({ ...RULE, failed: [test] });

test.each<[object, string]>([
  [{ ...RULE, group: 'fruit.example/v1' }, '[0].group is "fruit.example/v1"; give the API group with no version'],
  [{ ...RULE, group: undefined }, '[0].group is missing'],
  [{ ...RULE, kind: 'a b' }, '[0].kind is "a b"'],
  [{ ...RULE, healthy: [] }, '[0].healthy is missing or empty'],
  [{ ...RULE, statusless: true }, '[0].statusless and healthy exclude each other'],
  [{ ...RULE, helthy: [] }, '[0].helthy is not a known field'],
  [{ ...RULE, operatorSelector: 'a b' }, '[0].operatorSelector "a b" is not a label selector'],
  [testing({}), '[0].failed[0].condition or path is missing'],
  [testing({ condition: 'Ready', status: true }), '[0].failed[0].status is true'],
  [testing({ condition: 'Ready', oneOf: ['a'] }), '[0].failed[0].oneOf has no meaning with condition'],
  [testing({ path: 'status.a', reasons: ['a'] }), '[0].failed[0].reasons has no meaning without condition'],
  [testing({ path: 'status.a', oneOf: [] }), '[0].failed[0].oneOf is empty'],
  [testing({ path: '{.status.a}' }), '[0].failed[0].path is "{.status.a}"'],
  [testing({ path: 'status.a', every: true }), '[0].failed[0].every has no meaning'],
  [testing({ path: 'a', also: [{ path: 'status.c[?(@.a)]' }] }), '[0].failed[0].also[0].path is'],
])('a bad rule is refused at synth: %j', (rule, message) => {
  expect(() => synthesized((stack) => new Cluster(stack, 'cluster', { healthRules: [rule as any] }))).toThrow(
    `Cluster "test/cluster": healthRules${message}`,
  );
});

test('a token in a rule, and a second rule for a kind, are refused', () => {
  const refusing = (rules: (token: string) => any[]) => () =>
    synthesized(
      (stack) =>
        new Cluster(stack, 'cluster', { healthRules: rules(new TerraformVariable(stack, 'v', {}).stringValue) }),
    );
  expect(refusing((token) => [testing({ condition: token })])).toThrow('failed[0].condition holds a token');
  expect(refusing(() => [RULE, RULE])).toThrow('healthRules[1] is a second rule for Crate.fruit.example');
});

describe('health', () => {
  const crate = (name: string, status: string) =>
    `apiVersion: fruit.example/v1\nkind: Crate\nmetadata: {name: ${name}, namespace: orchard}\nstatus: ${status}\n`;
  const sealed = crate('sealed', '{conditions: [{type: Sealed, status: "True"}]}');

  test('judges YAML as Windows saves it, and exits with 1 for what is not healthy', async () => {
    const text = `\ufeff${sealed}---\n${crate('rotten', '{phase: Failed}')}`.replaceAll('\n', '\r\n');
    expect(await run(['health', fileOf(Buffer.from(text, 'utf16le'))])).toEqual({
      code: 1,
      stdout:
        'unchecked    Crate orchard/sealed: applied, not checked\n' +
        'unhealthy    Crate orchard/rotten: status.phase is "Failed"\n' +
        '2 objects, 1 unhealthy, 1 unchecked\n',
      stderr: '',
    });
  });

  test('an empty name stays empty', async () => {
    const { stdout } = await run(['health', '--json', fileOf(crate('null', '{phase: Failed}'))]);
    expect(JSON.parse(stdout).objects).toMatchObject([{ name: '' }]);
  });

  test('opens a List, takes rules from a file, and prints JSON', async () => {
    const status = { conditions: [{ type: 'Sealed', status: 'True' }] };
    const items = [{ apiVersion: 'fruit.example/v1', kind: 'Crate', metadata: { name: 'sealed' }, status }];
    const list = fileOf(JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, null, 4));
    const { code, stdout } = await run(['health', '--json', '--rules', fileOf(JSON.stringify([RULE])), list]);
    expect([code, JSON.parse(stdout)]).toEqual([
      0,
      { objects: [{ kind: 'Crate', namespace: null, name: 'sealed', state: 'healthy', detail: '' }] },
    ]);
  });

  test.each([
    [`${sealed}spec: [1\nmore: 2\n`, [], /app\.yaml:[56]/],
    [`${sealed}---\nname: stray\n`, [], /app\.yaml:6 has no kind/],
    ['# nothing\n', [], /has no objects/],
    [sealed, ['--rules', fileOf('- {group: a.b, kind: C}')], /app\.yaml: rules\[0\]\.healthy is missing/],
  ])('exits with 2 for %j', async (text, options, message) => {
    expect(await run(['health', ...options, fileOf(text)])).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
  });
});
