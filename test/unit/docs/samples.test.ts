import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runSample } from './run-sample';
import { samplesOf, typeErrors } from './samples';
import { ROOT } from '../../sandbox/cache';

const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));
const pages = ['README.md', ...docs.map((name) => `docs/${name}`)];

const FAULTY_PAGE = [
  '```ts',
  "new NamespaceSetup(stack, 'a', { cluster, name: 'a' });",
  "new NamespaceSetup(stack, 'b', { cluster, nmae: 'b' });",
  '```',
  '- In a list:',
  '  ```ts',
  "  import { Cluster } from 'cdktf-kube-install';",
  "  const cluster = new Cluster(stack, 'cluster', { timeout: Duration.minutes(1) });",
  '  ```',
].join('\n');

const samples = pages.flatMap((page) => samplesOf(page, readFileSync(join(ROOT, page), 'utf8')));

const errors = typeErrors([...samples, ...samplesOf('faulty.md', FAULTY_PAGE)]);

test('every TypeScript sample of the manual compiles', () => {
  expect(errors.filter((error) => !error.startsWith('faulty.md'))).toEqual([]);
});

test('a wrong prop and an incomplete import are found, with their lines', () => {
  expect(errors.filter((error) => error.startsWith('faulty.md'))).toEqual([
    expect.stringMatching(/^faulty\.md:3: .*'nmae'/),
    expect.stringMatching(/^faulty\.md:8: Cannot find name 'Duration'/),
  ]);
});

// The sandbox's sample is a cluster test.
test.each(samples.filter(({ page }) => page !== 'docs/sandbox.md'))('$page:$line runs and synthesizes', ({ code }) => {
  expect(() => runSample(code)).not.toThrow();
});

test('a sample that compiles, and that the library refuses, is found', () => {
  expect(() => runSample("new NamespaceSetup(stack, 'a', { cluster, name: 'Not a name' });")).toThrow(/Not a name/);
});
