// Runs scripts/NAME.ts on a fresh clone: launch.js NAME ARGUMENT...
// It is plain JavaScript because it runs before any package is installed.
const { spawnSync } = require('node:child_process');
const { existsSync, lstatSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');
const modules = join(root, 'node_modules');

function packagesAreCurrent() {
  // A linked folder belongs to another checkout, and is not ours to replace.
  if (lstatSync(modules, { throwIfNoEntry: false })?.isSymbolicLink()) return true;
  const record = join(modules, '.package-lock.json');
  if (!existsSync(record)) return false;
  const [installed, locked] = [record, join(root, 'package-lock.json')].map(
    (file) => JSON.parse(readFileSync(file)).packages,
  );
  return Object.entries(locked).every(([path, { version, optional }]) =>
    path in installed ? installed[path].version === version : path === '' || optional,
  );
}

function installPackages() {
  const args = ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  console.error('installing the npm packages');
  if (spawnSync('npm', args, { cwd: root, stdio: 'inherit' }).status !== 0) process.exit(1);
}

// npm cannot pass a SIGKILL on, so its end is noticed here.
function endWithParent() {
  const parent = process.ppid;
  setInterval(() => process.ppid === parent || process.kill(process.pid, 'SIGTERM'), 1000).unref();
}

async function main(name, args) {
  if (!packagesAreCurrent()) installPackages();
  endWithParent();
  process.env.TSX_TSCONFIG_PATH = join(root, 'tsconfig.dev.json');
  require('tsx/cjs');
  process.exitCode = await require(`./${name}.ts`).main(args);
}

main(process.argv[2], process.argv.slice(3)).catch((error) => {
  console.error(`error: ${error.message}`);
  process.exit(1);
});
