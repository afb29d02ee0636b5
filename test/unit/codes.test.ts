import { readFileSync } from 'node:fs';
import { run } from '../../lib/cli/commands';
import { explanations } from '../../lib/contract/codes';
import { readTable } from '../../lib/contract/table-files';
import { RUNTIME_SOURCE } from '../../lib/step/runtime';
import { page, PAGE } from '../../scripts/codes';
import { indexRuntime } from '../support/runtime-index';

const files = indexRuntime(RUNTIME_SOURCE).filter(({ path }) => !/\/remote\/|wrapper|unpack|kube\/wanted/.test(path));
const SH_CALL = /(?<![\w-])(?:fail|record_finding|setback +(?:\w+|"[^"]*")) +(?=["'K])(\S+)/g;
const AWK_CALL =
  /(?<!function )\b(?:(?:hopeless|suspect|pending|unresolvable|refuse|fail_as|fail_with_it)\(|(?:fails_after|give_verdict|propose)\([^,]*,)\s*([^,]*),/g;
const CODE = /^(KI\d{3}|"KI\d{3}"|"\$\w+_(code|CODE)"|"\$@"|code|\w+\[("code"|4)\])$/;

function uncoded(path: string, text: string): string[] {
  const code = text.replace(/^\s*#.*|^function ready\(.*/gm, '');
  const calls = [...code.matchAll(path.endsWith('.sh') ? SH_CALL : AWK_CALL)];
  return calls.filter((call) => !CODE.test(call[1])).map((call) => `${path}: ${call[0]}`);
}

test('every failure has a code', () => {
  expect(files.flatMap(({ path, text }) => uncoded(path, text))).toEqual([]);
});

test.each([
  ['x.sh', `x || fail 'a stage' cause help`],
  ['x.sh', 'setback suspect "$stage" cause help'],
  ['x.awk', 'hopeless("a cause", help)'],
  ['x.awk', 'give_verdict(verdict, "class", cause, help)'],
])('%s with %s has none', (path, text) => {
  expect(uncoded(path, text)).toHaveLength(1);
});

test('every code has a text, and every text a failure', () => {
  const tables = ['errors.tsv', 'reasons.tsv'].flatMap(readTable).map((row) => row[6]);
  const used = [...files.flatMap(({ text }) => text.match(/\bKI\d{3}\b/g) ?? []), ...tables];
  const explained = explanations().filter((it) => Object.values(it).every((text) => typeof text === 'string' && text));
  expect(explained.map(({ code }) => code)).toEqual([...new Set(used)].sort());
});

test('docs/codes.md is what `npm run codes` writes', () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(page());
});

test('explain takes a code as people type it, and lists them all', async () => {
  for (const code of ['KI363', 'ki363', '363'])
    expect((await run(['explain', code])).stdout).toMatch(/^KI363: A StatefulSet waits.*\n\n.+\n\nDelete the pod/);
  expect((await run(['explain'])).stdout.split('\n')).toHaveLength(explanations().length + 1);
  expect(await run(['explain', 'KI999'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no code "KI999"'),
  });
});
