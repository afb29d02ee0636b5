import { Command } from './command';
import { explanations } from '../contract/codes';

export const explain: Command = {
  operands: '[CODE]',
  summary: "Say what a failure's code means and what to do, or list the codes",
  options: [],
  async run(operands) {
    const all = explanations();
    if (operands.length === 0) return { passed: true, lines: all.map(({ code, title }) => `${code}  ${title}`) };
    if (operands.length > 1) throw new Error(`give one code, not ${operands.join(' and ')}`);
    const found = all.find(({ code }) => [code, code.slice(2)].includes(operands[0].toUpperCase()));
    if (!found) throw new Error(`there is no code "${operands[0]}"; without one, this command lists them all`);
    return { passed: true, lines: [`${found.code}: ${found.title}`, '', found.meaning, '', found.remedy] };
  },
};
