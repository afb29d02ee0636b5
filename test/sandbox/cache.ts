/** The ignored folder that holds everything the sandbox installs. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, chmodSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

export const ROOT = resolve(__dirname, '../..');

export function cacheFolder(): string {
  const folder = resolve(process.env.KUBE_INSTALL_CACHE || join(ROOT, '.cache'));
  mkdirSync(folder, { recursive: true });
  return realpathSync(folder);
}

/**
 * Returns the folder that `install` filled, and runs it again only when `recipe` changes.
 * Each caller fills a folder of its own and the first to finish publishes a link to it, so parallel callers need no lock
 * and an interrupted install is never taken for a whole one.
 */
export function installOnce(name: string, recipe: unknown, install: (folder: string) => void): string {
  const digest = createHash('sha256').update(JSON.stringify(recipe)).digest('hex').slice(0, 8);
  const link = join(cacheFolder(), 'tools', `${name}-${digest}`);
  if (existsSync(link)) return link;
  if (process.env.KUBE_INSTALL_SANDBOX) {
    throw new Error(`${name} is not installed, and nothing is downloaded inside the sandbox: start with \`npm test\``);
  }
  process.stderr.write(`sandbox: installing ${name}\n`);
  mkdirSync(join(link, '..'), { recursive: true });
  const attempt = mkdtempSync(`${link}.`);
  try {
    chmodSync(attempt, 0o755);
    install(join(attempt, 'root'));
    symlinkSync(join(basename(attempt), 'root'), link);
  } catch (error) {
    rmSync(attempt, { recursive: true, force: true });
    if (!existsSync(link)) throw error;
  }
  return link;
}
