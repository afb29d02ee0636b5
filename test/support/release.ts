/** The library as it was released, for tests of what an upgrade does to a stack that it applied. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type * as library from '../../lib';
import { installOnce, ROOT } from '../sandbox/cache';
import { runQuietly } from '../sandbox/programs';

/** The release that writes format 1 of the inventory. */
export const RELEASE = 'a873c51f39255fd6322ef36ed596c55ba5e30343';

/** The working tree's types. The release lacks what was added since, and ignores props that it does not know. */
export type Library = typeof library;

/** Why the release cannot be had; undefined when it can. */
export const noRelease =
  spawnSync('git', ['cat-file', '-e', `${RELEASE}^{commit}`], { cwd: ROOT }).status === 0
    ? undefined
    : `the git history with release ${RELEASE.slice(0, 7)} is absent`;

/** The folder that holds the release's `lib`, unpacked if need be. It uses this checkout's packages. */
export function installRelease(): string {
  if (noRelease) throw new Error(noRelease);
  const packages = realpathSync(join(ROOT, 'node_modules'));
  return installOnce('release', [RELEASE, packages], (folder) => {
    const archive = join(folder, 'source.tar');
    mkdirSync(folder);
    runQuietly(['git', 'archive', '--output', archive, RELEASE, 'lib'], { cwd: ROOT });
    runQuietly(['tar', '-xf', archive], { cwd: folder });
    rmSync(archive);
    symlinkSync(packages, join(folder, 'node_modules'));
  });
}

/** The release's exports. One synth takes all its constructs from one library, so do not mix in `placeIn` or `tool`. */
export function releasedLibrary(): Library {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return require(join(installRelease(), 'lib', 'index.ts'));
}
