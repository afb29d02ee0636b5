/** `npm run package [-- --built]`: writes the npm tarball and the Python wheel and sdist to dist-packages. */
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildUnlessBuilt, devTool, QUIET_JSII, withTempFolder } from './tools';
import { ROOT } from '../test/sandbox/cache';
import { runQuietly } from '../test/sandbox/programs';
import { toolset } from '../test/sandbox/toolsets';

export const PACKAGES = join(ROOT, 'dist-packages');

interface Manifest {
  readonly files: string[];
  readonly bundleDependencies: string[];
  readonly dependencies?: Record<string, string>;
}

function manifestOf(folder: string): Manifest {
  return JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'));
}

/** The folder of an installed package, and those of the packages that it needs and does not hold. */
function withDependencies(name: string): string[] {
  const folder = join('node_modules', name);
  const hoisted = Object.keys(manifestOf(folder).dependencies ?? {}).filter(
    (it) => !existsSync(join(ROOT, folder, 'node_modules', it)),
  );
  return [folder, ...hoisted.flatMap(withDependencies)];
}

/** Copies what is published, without the scripts: `npm pack` would run `prepare`, and so build again. */
function stage(folder: string): void {
  const manifest = manifestOf('.');
  const bundled = manifest.bundleDependencies.flatMap(withDependencies);
  for (const name of [...manifest.files, ...bundled, 'README.md', 'LICENSE']) {
    if (!existsSync(join(ROOT, name))) throw new Error(`${name} belongs in the package, and is missing`);
    cpSync(join(ROOT, name), join(folder, name), { recursive: true, dereference: true });
  }
  writeFileSync(
    join(folder, 'package.json'),
    `${JSON.stringify({ ...manifest, scripts: undefined, overrides: undefined }, null, 2)}\n`,
  );
}

export function main(args: string[]): number {
  buildUnlessBuilt(args);
  rmSync(PACKAGES, { recursive: true, force: true });
  // Inside the checkout, so that pacmak finds the peer dependencies.
  const staged = join(PACKAGES, 'staged');
  stage(staged);
  withTempFolder((generated) => {
    // pacmak's own build of the wheel installs its tools from PyPI, so it is asked for the code alone.
    runQuietly([devTool('jsii-pacmak'), '--code-only', '--no-npmignore', '--outdir', generated], {
      cwd: staged,
      env: QUIET_JSII,
    });
    cpSync(join(generated, 'js'), join(PACKAGES, 'js'), { recursive: true });
    const build = [join(toolset('python'), 'python'), '-m', 'build', '--no-isolation', '--skip-dependency-check'];
    runQuietly([...build, '--outdir', join(PACKAGES, 'python'), join(generated, 'python')], { cwd: generated });
  });
  rmSync(staged, { recursive: true });
  for (const target of readdirSync(PACKAGES)) {
    for (const file of readdirSync(join(PACKAGES, target))) console.log(`dist-packages/${target}/${file}`);
  }
  return 0;
}
