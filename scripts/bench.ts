/** `npm run bench -- [MEASURE...]`: the benchmark, in a sandbox of its own with the real node. */
import { join } from 'node:path';
import { typescript } from '../test/sandbox/programs';
import { runInNewSandbox } from '../test/sandbox/run';
import { toolset } from '../test/sandbox/toolsets';

export function main(args: string[]): Promise<number> {
  process.env.KUBE_INSTALL_NODE = 'real';
  toolset('peers');
  return runInNewSandbox([...typescript(join(__dirname, '..', 'test', 'bench', 'main.ts')), ...args]);
}
