/** `npm run bench -- [MEASURE...]`: the benchmark, in a sandbox of its own with the real node. */
import { join } from 'node:path';
import { build } from './tools';
import { typescript } from '../test/sandbox/programs';
import { runInNewSandbox } from '../test/sandbox/run';
import { findLongLived } from '../test/sandbox/sandbox';
import { toolset } from '../test/sandbox/toolsets';

export function main(args: string[]): Promise<number> {
  if (findLongLived())
    throw new Error('a sandbox is up, and the benchmark needs the machine to itself: run `npm run sandbox -- down`');
  process.env.KUBE_INSTALL_NODE = 'real';
  toolset('peers');
  // `check` is timed as users run it.
  if (args.length === 0 || args.includes('fifty')) build();
  return runInNewSandbox([...typescript(join(__dirname, '..', 'test', 'bench', 'main.ts')), ...args]);
}
