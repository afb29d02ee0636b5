/** What the packaging scripts share. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../test/sandbox/cache';
import { runQuietly } from '../test/sandbox/programs';

/** jsii's tools print a banner on a Node.js that our users may still run. */
export const QUIET_JSII = { ...process.env, JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION: '20,22' };

/** The path of a program of the development dependencies. */
export function devTool(name: string): string {
  return join(ROOT, 'node_modules', '.bin', name);
}

/** Compiles a checkout afresh: jsii leaves the output of deleted files behind. */
export function build(checkout = ROOT): void {
  rmSync(join(checkout, 'dist'), { recursive: true, force: true });
  runQuietly(['npm', 'run', 'build'], { cwd: checkout });
}

/** Builds, unless the arguments say that the caller just has. */
export function buildUnlessBuilt(args: string[]): void {
  if (!args.includes('--built')) build();
}

export function withTempFolder<T>(use: (folder: string) => T): T {
  const folder = mkdtempSync(join(tmpdir(), 'kube-install-'));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
