/** What the runtime would read, for tests that need no cluster. */
import { TerraformStack } from 'cdktf';
import { synthesized } from './stacks';
import { Installable } from '../../lib';

export interface StepPlan {
  readonly plan: any;
  /** The lines of the document that a member of the plan names. */
  document(name: string): any[];
  /** The objects of every manifest. */
  readonly objects: any[];
  readonly timeout: number;
}

/** The plan of each construct that runs a step, by its path in the stack. A token reads as "(token)". */
export function plansOf(define: (stack: TerraformStack) => unknown): Record<string, StepPlan> {
  let steps: Installable[] = [];
  synthesized((stack) => {
    define(stack);
    steps = stack.node.findAll().filter((it) => it instanceof Installable);
  });
  return Object.fromEntries(
    steps.map(({ _step: step }) => {
      // eslint-disable-next-line no-control-regex -- the marks of tokens
      const text = step.file()[1].replace(/\x01(\w)\d+\x01/g, (_, mode) => (mode === 't' ? '(token)' : '"(token)"'));
      const lines = text
        .trim()
        .split('\n')
        .map((line) => line.split('\t'));
      const document = (name: string): any[] => lines.filter(([it]) => it === name).map(([, json]) => JSON.parse(json));
      const manifests = new Set(lines.map(([name]) => name).filter((name) => name.endsWith('.keys')));
      const objects = [...manifests].flatMap((name) => document(name.replace('.keys', '')));
      return [step.label, { plan: document('plan')[0], document, objects, timeout: step.props.settings.timeout }];
    }),
  );
}
