/** `npm run compat [-- --built]`: fails if the API breaks that of the commit named in .api-baseline. */
import { spawnSync } from 'node:child_process';
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build, buildUnlessBuilt, devTool, QUIET_JSII, withTempFolder } from './tools';
import { ROOT } from '../test/sandbox/cache';
import { runQuietly } from '../test/sandbox/programs';

export function main(args: string[]): number {
  const commit = readFileSync(join(ROOT, '.api-baseline'), 'utf8').trim();
  if (spawnSync('git', ['cat-file', '-e', `${commit}^{commit}`], { cwd: ROOT }).status !== 0) {
    throw new Error(
      `.api-baseline names ${commit}, which this clone lacks: fetch the whole history, or name another commit`,
    );
  }
  buildUnlessBuilt(args);
  return withTempFolder((baseline) => {
    runQuietly(['git', 'archive', '--output', join(baseline, 'source.tar'), commit], { cwd: ROOT });
    runQuietly(['tar', '-xf', 'source.tar'], { cwd: baseline });
    symlinkSync(join(ROOT, 'node_modules'), join(baseline, 'node_modules'));
    build(baseline);
    // The package is marked experimental, and by default jsii-diff would only warn of breaks in it.
    const options = ['--error-on', 'all', '--keys', '--ignore-file', '.compatignore'];
    const { status } = spawnSync(devTool('jsii-diff'), [baseline, ROOT, ...options], {
      cwd: ROOT,
      env: QUIET_JSII,
      stdio: 'inherit',
    });
    if (status !== 0)
      throw new Error(`the API breaks that of ${commit}: undo the break, or put its key in .compatignore`);
    return 0;
  });
}
