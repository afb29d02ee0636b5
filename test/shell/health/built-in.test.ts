/** The built-in health rules, on the model-written objects of samples.ts. */
import { Samples, SAMPLES, STATES } from './samples';
import { HealthRule } from '../../../lib/contract/health-rule';
import { builtInRules } from '../../../lib/core/health-rules';
import { Health } from '../../../lib/testing/health';
import { builtInEntries } from '../../../scripts/health-kinds';

const RULES = builtInRules();
const typeOf = ({ kind, group }: { kind: string; group: string }): string => `${kind}.${group}`;

/** A kind with no status is sick only while it is being deleted. */
const STATUSLESS: Samples = {
  types: RULES.filter(({ statusless }) => statusless).map(typeOf),
  healthy: [{}],
  unhealthy: [{ metadata: { deletionTimestamp: '2024-01-01T00:00:00Z' } }],
};

const ROWS = [...SAMPLES, STATUSLESS].flatMap((samples) =>
  samples.types.flatMap((type) => {
    const [kind, ...labels] = type.split('.');
    const group = labels.join('.');
    return STATES.flatMap((state) => (samples[state] ?? []).map((body) => ({ kind, group, state, body })));
  }),
);

/** The closest one. */
function ruleFor(kind: string, group: string): HealthRule | undefined {
  const parents = group.split('.').map((_, index, labels) => ['*', ...labels.slice(index + 1)].join('.'));
  return [group, ...parents]
    .flatMap((within) => [kind, '*'].map((name) => RULES.find((it) => it.group === within && it.kind === name)))
    .find(Boolean);
}

test('each sample is found in its state', () => {
  const verdicts = Health.judge(
    ROWS.map(({ kind, group, body }) => ({
      apiVersion: `${group}/v1`,
      kind,
      ...body,
      metadata: { name: 'sample', generation: 2, ...(body as { metadata?: object }).metadata },
    })),
  );
  const wrong = ROWS.flatMap((row, index) => {
    const { state, detail } = verdicts[index];
    return state === row.state ? [] : [`${typeOf(row)} ${JSON.stringify(row.body)} is ${state}: ${detail}`];
  });
  expect(wrong).toEqual([]);
});

test('each entry has a healthy sample and a sick one', () => {
  const covered = (rows: typeof ROWS): Set<string> =>
    new Set(rows.flatMap(({ kind, group }) => ruleFor(kind, group) ?? []).map(typeOf));
  const healthy = covered(ROWS.filter(({ state }) => state === 'healthy'));
  const sick = covered(ROWS.filter(({ state }) => state === 'progressing' || state === 'unhealthy'));
  const uncovered = builtInEntries()
    .map(({ rule: { group }, kinds }) => kinds.map((kind) => typeOf({ kind, group })))
    .filter((types) => !types.some((type) => healthy.has(type) && sick.has(type)));
  expect(uncovered).toEqual([]);
});

test('each sample is of a kind with a rule', () => {
  expect(ROWS.filter(({ kind, group }) => !ruleFor(kind, group)).map(typeOf)).toEqual([]);
});
