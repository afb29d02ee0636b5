import { FORMATS } from '../../../lib/cli/result-formats';
import { Results } from '../../../lib/cli/result-files';

const cause = '</failure> & "]]>" \u001b ``` @everyone <img src=x> [a](b)';
const results: Results = {
  stack: 'dev',
  started: '2026-01-31T12:00:00.000Z',
  passed: false,
  steps: [
    { path: 'db', outcome: 'ok', seconds: 3, unchecked: 2 },
    { path: 'a|`b`<c>', outcome: 'failed', seconds: 7, code: 'KI310', stage: 'Deployment a', cause, remedy: 'read' },
    { path: 'web', outcome: 'blocked', cause: 'it comes after a' },
  ],
};

test('the table has the failure first, and counts the outcomes', () => {
  const lines = FORMATS.table(results);
  expect(lines[1]).toMatch(/^a\|`b`<c> +failed +7s +KI310$/);
  expect(lines).toContain('db        ok, 2 unchecked  3s');
  expect(lines.at(-1)).toContain('failed; of 3 steps, 1 ok, 1 failed, 1 blocked');
});

test("the cluster's words make no markup in JUnit", () => {
  const xml = FORMATS.junit(results).join('\n');
  expect(xml.match(/(?<=<)\/?\w+/g)!.join(' ')).toBe(
    'testsuites testsuite testcase /testcase testcase failure /failure /testcase testcase skipped /testcase /testsuite /testsuites',
  );
  expect(xml).toContain('tests="3" failures="1" errors="0" skipped="1"');
  const message = /type="KI310" message="([^"]*)"/.exec(xml)![1];
  expect(message.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))).toBe(cause.replace('\u001b', ' '));
});

test('nor in Markdown', () => {
  const lines = FORMATS.markdown(results);
  expect(lines).toContain('| `` a\\|`b`<c> `` | failed | 7s | KI310 |');
  expect(lines.slice(-5)).toEqual(['````text', 'stage:  Deployment a', `cause:  ${cause}`, 'remedy: read', '````']);
});
