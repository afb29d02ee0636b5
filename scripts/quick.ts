/** `npm run quick`: the linters and the tests that need no cluster, side by side, with one shell and one awk. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { devTool } from './tools';
import { cacheFolder, ROOT } from '../test/sandbox/cache';

async function passes([program, ...args]: string[]): Promise<boolean> {
  const child = spawn(program, args, { cwd: ROOT, env: { ...process.env, KUBE_INSTALL_QUICK: '1' } });
  const [[code], ...printed] = await Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]);
  process.stderr.write(printed.join(''));
  return code === 0;
}

export async function main(args: string[]): Promise<number> {
  const cached = (name: string): string[] => ['--cache', '--cache-location', join(cacheFolder(), name)];
  const outcomes = await Promise.all(
    [
      [devTool('eslint'), ...cached('eslint'), '.'],
      [devTool('prettier'), ...cached('prettier'), '--check', '--log-level', 'warn', '**/*.{ts,js,mjs}'],
      ['sh', 'scripts/shellcheck.sh'],
      [devTool('jest'), '--selectProjects=unit', '--selectProjects=shell', '--maxWorkers=4', ...args],
    ].map(passes),
  );
  return outcomes.every(Boolean) ? 0 : 1;
}
