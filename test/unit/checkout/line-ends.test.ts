import { cpSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../sandbox/cache';
import { runQuietly, typescript } from '../../sandbox/programs';
import { tempFolder } from '../../support';

/** The files under a folder, by their paths in it. Latin-1 keeps every byte. */
function filesIn(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'latin1')]));
}

function synthesize(checkout: string): Record<string, string> {
  const outdir = tempFolder('out');
  runQuietly(typescript(join(__dirname, 'app.js'), checkout, outdir), { cwd: checkout });
  return filesIn(join(outdir, 'stacks', 'test'));
}

/** The work tree's library, cloned with core.autocrlf=true. */
function cloneWithAutocrlf(files: string[]): string {
  const [origin, clone] = [tempFolder('origin'), tempFolder('a clone')];
  for (const name of files) cpSync(join(ROOT, name), join(origin, name), { recursive: true });
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) =>
    runQuietly(['git', '-c', 'user.name=test', '-c', 'user.email=test@example.test', ...args], { cwd: origin, env });
  git('init');
  git('add', '.');
  git('commit', '--message', 'The library');
  git('clone', '--config', 'core.autocrlf=true', '.', clone);
  symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
  return clone;
}

let expected: Record<string, string>;
beforeAll(() => {
  expected = synthesize(ROOT);
});

test.each([
  ['keeps LF', ['lib', '.gitattributes'], false],
  ['got CRLF for lack of .gitattributes', ['lib'], true],
])('a checkout with core.autocrlf=true that %s synthesizes the same bytes', (_, files, hasCrlf) => {
  const clone = cloneWithAutocrlf(files);

  expect(readFileSync(join(clone, 'lib', 'shell', 'main.sh'), 'utf8').includes('\r\n')).toBe(hasCrlf);
  expect(Object.keys(expected)).toEqual(expect.arrayContaining(['cdk.tf.json', join('kube-install', 'main.sh')]));
  expect(synthesize(clone)).toEqual(expected);
});
