import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { toolset } from '../sandbox/toolsets';
import { tempFolder } from './cleanup';
import { Project } from './project';

/** A project whose starts of kubectl, or of Helm, are noted. `starts` gives those of one step, each with its arguments. */
export function notingStarts(
  env: NodeJS.ProcessEnv = {},
  program = 'kubectl',
): { project: Project; starts: (step: string) => string[] } {
  const folder = tempFolder('noting');
  const { PATH = process.env.PATH, ...rest } = env;
  const log = join(folder, 'starts');
  symlinkSync(join(__dirname, 'counting-client.sh'), join(folder, program));
  const project = new Project({
    path: `${folder}:${PATH}`,
    env: { ...rest, NOTED_STARTS: log, REAL_CLIENT: join(toolset('base'), program) },
  });
  const lines = (): string[] => readFileSync(log, 'utf8').split('\n');
  return { project, starts: (step) => lines().filter((line) => line.includes(`/${step} `)) };
}
