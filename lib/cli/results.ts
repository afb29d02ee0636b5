import { FORMATS } from './result-formats';
import { readResults } from './result-files';
import { Command } from './command';
import { openStack } from './stack';

export const results: Command = {
  operands: '[STACK]',
  summary: 'Print what each step of the last apply came to',
  options: ['output', 'format', 'json'],
  failure: 'a step that is not optional failed or was interrupted',
  async run(operands, options) {
    const { format = options.json ? 'json' : 'table' } = options;
    if (!Object.hasOwn(FORMATS, format))
      throw new Error(`--format is "${format}"; choose from ${Object.keys(FORMATS).join(', ')}`);
    if (options.json && format !== 'json') throw new Error(`--json and --format ${format} exclude each other`);
    const found = readResults(openStack(operands, options));
    return { passed: found.passed, lines: FORMATS[format](found) };
  },
};
