import { Command, counted } from './command';
import { Difference, differencesIn, opaqueActions } from './differences';
import { describeChange } from './fields';
import { Inspector, INSPECTOR_OPTIONS } from './inspector';

const WORDING: Record<Exclude<Difference['state'], 'same'>, [sign: string, text: string]> = {
  absent: ['+', 'is not in the cluster'],
  different: ['~', 'differs'],
  undeclared: ['-', 'is no longer declared'],
  refused: ['!', 'would be refused'],
  unknown: ['?', 'may differ'],
  unchecked: [' ', 'is not compared'],
};

function describe({ step, object, state, fields = [], detail }: Difference): string[] {
  if (state === 'same') return [];
  const [sign, text] = WORDING[state];
  return [
    `${sign} ${object} ${text} (${step})`,
    ...[...(detail?.split('\n') ?? []), ...fields.flatMap(describeChange)].map((line) => `    ${line}`),
  ];
}

export const diff: Command = {
  operands: '[STACK]',
  summary: 'Compare the live cluster with the synthesized stack',
  options: INSPECTOR_OPTIONS,
  failure: 'an object differs, or may',
  async run(operands, options) {
    const inspector = await Inspector.open(operands, options);
    const { name, steps } = inspector.stack;
    const objects = (
      await Promise.all(steps.filter(({ role }) => role === 'cluster').map((check) => differencesIn(inspector, check)))
    ).flat();
    const notCompared = steps
      .filter(({ role }) => role !== 'cluster')
      .map((step) => ({ step: step.path, actions: opaqueActions(inspector, step) }))
      .filter(({ actions }) => actions.length > 0);
    const count = objects.filter(({ state }) => state !== 'same' && state !== 'unchecked').length;
    const report = [
      ...objects.flatMap(describe),
      ...notCompared.map(
        ({ step, actions }) => `  not compared, as it is decided at apply: ${actions.join(', ')} (${step})`,
      ),
      `${name}: ${counted(count, 'difference')} in ${counted(objects.length, 'object')}`,
    ];
    const same = count === 0;
    return {
      passed: same,
      lines: options.json ? [JSON.stringify({ stack: name, same, objects, notCompared }, null, 2)] : report,
    };
  },
};
