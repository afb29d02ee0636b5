/** `npm run api [-- --check] [--built]`: writes API.md, or with --check fails if it is stale. */
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildUnlessBuilt, devTool, QUIET_JSII, withTempFolder } from './tools';
import { ROOT } from '../test/sandbox/cache';
import { runQuietly } from '../test/sandbox/programs';

const PAGE = join(ROOT, 'API.md');

export function main(args: string[]): number {
  buildUnlessBuilt(args);
  withTempFolder((folder) => {
    const fresh = join(folder, 'API.md');
    runQuietly([devTool('jsii-docgen'), '--output', fresh], { cwd: ROOT, env: QUIET_JSII });
    if (!args.includes('--check')) copyFileSync(fresh, PAGE);
    else if (!existsSync(PAGE) || !readFileSync(PAGE).equals(readFileSync(fresh)))
      throw new Error('API.md is stale: run `npm run api` and commit it');
  });
  return 0;
}
