import { Command } from './command';
import { openStack } from './stack';
import { SynthesizedStep } from '../synthesized/steps';

/** The steps as a Mermaid flowchart, with no arrow that others imply. */
function flowchart(steps: SynthesizedStep[]): string[] {
  const id = (step: SynthesizedStep): string => `step${steps.indexOf(step) + 1}`;
  const node = (step: SynthesizedStep): string => {
    const label = `"${step.path.replace(/["#<>&`]/g, (sign) => `#${sign.charCodeAt(0)};`)}"`;
    return `  ${id(step)}${step.role === 'cluster' ? `([${label}])` : `[${label}]`}`;
  };
  const arrows = (step: SynthesizedStep): string[] => {
    const earlier = [...step.after];
    return earlier
      .filter((one) => !earlier.some((other) => other.after.has(one)))
      .map((one) => `  ${id(one)} --> ${id(step)}`);
  };
  return ['flowchart LR', ...steps.map(node), ...steps.flatMap(arrows)];
}

export const graph: Command = {
  operands: '[STACK]',
  summary: 'Print the install order as a Mermaid flowchart',
  options: ['output'],
  run: async (operands, options) => ({ passed: true, lines: flowchart(openStack(operands, options).steps) }),
};
