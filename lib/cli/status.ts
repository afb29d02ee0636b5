import { Command, counted } from './command';
import { holdsUnknown, holdsUnread, Inspector, INSPECTOR_OPTIONS } from './inspector';
import { describeEntry, parseEntries } from './inventory';
import { mapLimited } from './process';
import { StepFile } from '../synthesized/step-file';
import { SynthesizedStep } from '../synthesized/steps';

const STEPS_AT_A_TIME = 6;

/** The entries that are no objects, and that features/inspect/status.sh judges all the same. */
const JUDGED_ENTRIES = ['@helm', '@operator'];

/** "unchecked" is what nothing can judge; "unknown" is what should have been judged, and could not be. */
type Health = 'healthy' | 'progressing' | 'unhealthy' | 'missing' | 'unknown' | 'unchecked';

/** A line of judge/core/6-survey.awk. */
interface Verdict {
  readonly state: Health;
  readonly rule: string;
  readonly type: string;
  readonly namespace?: string;
  readonly name: string;
  /** Only for an installed object: "created", "adopted", or "helm" for one of a release. */
  readonly origin?: string;
  readonly stage?: string;
  readonly cause?: string;
  readonly code?: string;
  readonly help?: string;
  readonly look?: string;
  readonly optional: boolean;
}

/** An object or a gate. */
interface Item {
  readonly title: string;
  readonly state: Health;
  readonly optional?: boolean;
  readonly origin?: string;
  readonly detail?: string;
  readonly code?: string;
  readonly help?: string;
  readonly look?: string;
}

interface StepStatus {
  readonly path: string;
  readonly state: Exclude<Health, 'missing'> | 'failed' | 'not installed';
  readonly optional: boolean;
  readonly items: Item[];
}

function itemOf(verdict: Verdict, file: StepFile, address: string): Item {
  const { state, origin, stage, cause, code, look } = verdict;
  const rerun = `run this step again: terraform apply -replace=${address}`;
  const help = verdict.rule === 'release-status' && verdict.help ? rerun : verdict.help;
  const optional = verdict.optional || undefined;
  if (!origin) return { title: stage ?? `gate ${verdict.rule}`, state, optional, detail: cause, code, help, look };
  const title = describeEntry(verdict);
  if (state === 'missing') {
    if (mayDeleteItself(verdict, file))
      return { title, state: 'unchecked', origin, detail: 'it is gone, as ttlSecondsAfterFinished may ask' };
    return { title, state, origin, code, help: rerun };
  }
  if (state === 'healthy') return { title, state, origin, detail: cause };
  if (state === 'unchecked') return { title, state, origin, detail: cause?.replace(/^applied, /, '') };
  const isOwnStage = stage === describeEntry({ ...verdict, namespace: undefined });
  return {
    title,
    state,
    origin,
    detail: [isOwnStage ? undefined : stage, cause].filter(Boolean).join(': '),
    code,
    help,
    look,
  };
}

function mayDeleteItself({ type, name }: Verdict, file: StepFile): boolean {
  return (
    type === 'Job.batch' &&
    !file
      .objects()
      .some(
        ({ kind, metadata, spec }) =>
          kind === 'Job' &&
          metadata.name === name &&
          (spec as Record<string, unknown>).ttlSecondsAfterFinished === undefined,
      )
  );
}

async function survey(inspector: Inspector, step: SynthesizedStep): Promise<Item[]> {
  const file = inspector.file(step);
  const { actions, gates = [], ...rest } = file.plan;
  if (step.role !== 'records' && gates.length === 0) return [];
  const whole = (gate: object): unknown => [
    gate,
    Object.values(gate).map((it) => (file.isDocument(it) ? file.document(it) : null)),
  ];
  const isKnown = (gate: object): boolean => !holdsUnknown(whole(gate));
  const inspected = { records: step.role === 'records', actions, gates: gates.filter(isKnown) };
  const documents = file.lines.filter(({ document }) => file.isDocument(document.split('.')[0]));
  const answers = await inspector.run(step, { ...rest, inspected, actions: [{ type: 'status' }] }, documents);

  const verdicts = (answers.get('verdicts') ?? '')
    .split('\n')
    .filter(Boolean)
    .map((line): Verdict => JSON.parse(line));
  const entries = parseEntries(answers.get('entries') ?? '').filter(({ state }) => state === 'declared');
  const isLost = entries.length === 0 && actions?.some(({ type }) => type === 'apply');
  return [
    ...(isLost
      ? [
          {
            title: 'its record in the inventory',
            state: 'missing',
            help: `if this is the cluster that it was applied to, run terraform apply -replace=${step.address}`,
          } as const,
        ]
      : []),
    ...verdicts.map((verdict) => itemOf(verdict, file, step.address)),
    ...entries
      .filter(({ type }) => type.startsWith('@') && !JUDGED_ENTRIES.includes(type))
      .map((entry): Item => ({ title: describeEntry(entry), state: 'unchecked', origin: entry.origin })),
    ...gates
      .filter((gate) => !isKnown(gate))
      .map((gate): Item => ({
        title: `gate ${gate.rule}`,
        optional: gate.optional === true || undefined,
        ...(holdsUnread(whole(gate))
          ? { state: 'unchecked', detail: 'it holds a SecretValue, which only an apply reads' }
          : { state: 'unknown', detail: 'it holds a value that is not known', help: "give the stack's variables" }),
      })),
  ];
}

function stateOf(items: Item[]): StepStatus['state'] {
  const states = items
    .filter(({ optional }) => !optional)
    .map(({ state }) => (state === 'missing' ? 'unhealthy' : state));
  return (
    (['unhealthy', 'progressing', 'unknown', 'healthy'] as const).find((state) => states.includes(state)) ?? 'unchecked'
  );
}

async function statusOf(inspector: Inspector, step: SynthesizedStep): Promise<StepStatus> {
  const recorded = inspector.recorded.get(step.address);
  if (!recorded) return { path: step.path, state: 'not installed', optional: false, items: [] };
  const items = await survey(inspector, step);
  return {
    path: step.path,
    state: recorded.tainted ? 'failed' : stateOf(items),
    optional: inspector.header(step).optional ?? false,
    items,
  };
}

function isWell({ state }: Item | StepStatus): boolean {
  return state === 'healthy' || state === 'unchecked';
}

function sickFirst<T extends Item | StepStatus>(rows: T[]): T[] {
  return [...rows.filter((row) => !isWell(row)), ...rows.filter(isWell)];
}

function describe({ path, state, optional, items }: StepStatus): string[] {
  const row = (item: Item): string[] => [
    `  ${item.state.padEnd(13)}${item.title}${item.optional ? ' (optional)' : ''}${item.detail ? `: ${item.detail}` : ''}`,
    ...(['help', 'look', 'code'] as const).flatMap((part) =>
      item[part] ? [`${' '.repeat(15)}${part}: ${item[part]}`] : [],
    ),
  ];
  return [
    `${path}: ${state === 'failed' ? 'its last apply failed' : state}${optional ? ' (optional)' : ''}`,
    ...sickFirst(items).flatMap(row),
    '',
  ];
}

export const status: Command = {
  operands: '[STACK]',
  summary: 'Show what is installed, and whether it is healthy now',
  options: INSPECTOR_OPTIONS,
  failure: 'a step that is not optional is not installed or not healthy',
  async run(operands, options) {
    const inspector = await Inspector.open(operands, options);
    const { name, steps: all } = inspector.stack;
    await Promise.all(
      all
        .filter((step) => step.role === 'cluster' && inspector.recorded.has(step.address))
        .map((check) => inspector.reach(check)),
    );
    const steps = await mapLimited(
      all.filter((step) => step.role !== 'cluster'),
      STEPS_AT_A_TIME,
      (step) => statusOf(inspector, step),
    );
    const sick = steps.filter((step) => !step.optional && !isWell(step));
    const healthy = sick.length === 0;
    const verdict = healthy ? 'healthy' : `not healthy in ${sick.length} of ${counted(steps.length, 'step')}`;
    const unchecked = steps.flatMap(({ items }) => items).filter(({ state }) => state === 'unchecked').length;
    const total = `${name}: ${verdict}${unchecked > 0 ? `, with ${unchecked} unchecked` : ''}`;
    return {
      passed: healthy,
      lines: options.json
        ? [JSON.stringify({ stack: name, healthy, steps }, null, 2)]
        : [...sickFirst(steps).flatMap(describe), total],
    };
  },
};
