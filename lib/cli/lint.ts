import * as fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { Command, counted } from './command';
import { checkScript } from '../core/posix/check';

async function read(file: string): Promise<string> {
  if (file === '-') return text(process.stdin);
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) throw new Error(`${file} is not a file`);
  return fs.readFileSync(file, 'utf8');
}

export const lint: Command = {
  operands: 'FILE...',
  summary: 'Check that scripts run under a plain POSIX sh ("-" is standard input)',
  options: ['json'],
  failure: 'a script has a problem',
  async run(files, { json }) {
    if (files.length === 0) throw new Error('give the scripts to check, or "-" for standard input');
    const scripts = await Promise.all(files.map(read));
    const problems = files.flatMap((file, index) =>
      checkScript(scripts[index]).map((problem) => ({ file, ...problem })),
    );
    const report = problems.flatMap(({ file, line, problem, remedy }) => [
      `${file}:${line}: ${problem}`,
      `  help: ${remedy}`,
    ]);
    const total = `${counted(problems.length, 'problem')} in ${counted(files.length, 'script')}`;
    return { passed: problems.length === 0, lines: json ? [JSON.stringify(problems, null, 2)] : [...report, total] };
  },
};
