import { changedFields, FieldChange } from './fields';
import { holdsUnknown, Inspector, UNKNOWN } from './inspector';
import { describeEntry, Entry, parseRecords } from './inventory';
import { Action } from '../contract/actions';
import { KubeObject } from '../contract/data';
import { Sent } from '../contract/plan';
import { identityOf, labelOf } from '../core/object';
import { SynthesizedStep } from '../synthesized/steps';

/** How one object stands. "undeclared" is one that was installed and is no longer in the code. */
export interface Difference {
  readonly step: string;
  readonly object: string;
  readonly state: 'same' | 'absent' | 'different' | 'refused' | 'unknown' | 'unchecked' | 'undeclared';
  readonly fields?: FieldChange[];
  readonly detail?: string;
}

interface Declared {
  readonly step: SynthesizedStep;
  readonly object: KubeObject;
  /** The object's own text, since parsing it rounds large numbers. */
  readonly json: string;
  /** The expressions of its tokens that have no value yet. */
  readonly unknown: string[];
  readonly secret: boolean;
}

type Identity = Pick<Entry, 'type' | 'namespace' | 'name'>;

/** The actions that install nothing but the objects in the step's file. */
const TRANSPARENT_ACTIONS: Action['type'][] = ['apply', 'await', 'note_templates', 'restart'];

/** The types of a step's actions whose work cannot be compared, because it is decided at apply. */
export function opaqueActions(inspector: Inspector, step: SynthesizedStep): string[] {
  return [...new Set((inspector.file(step).plan.actions ?? []).map(({ type }) => type))].filter(
    (type) => !TRANSPARENT_ACTIONS.includes(type),
  );
}

/** Compares a cluster with the objects that its steps declare. `check` is the Cluster's own step. */
export async function differencesIn(inspector: Inspector, check: SynthesizedStep): Promise<Difference[]> {
  const steps = inspector.stack.steps.filter((step) => step.role === 'records' && step.clusterKey === check.clusterKey);
  const declared = steps.flatMap((step) => declaredBy(inspector, step));
  const named = declared.filter(({ object }) => isNamed(object));
  await inspector.reach(check);
  const actions: Sent<Action>[] = [{ type: 'list_inventory' }];
  if (named.length > 0) actions.push({ type: 'read_objects' });
  const read = await inspector.run(
    check,
    { actions },
    named.map(({ object }) => ({ document: 'objects', json: JSON.stringify(identityOf(object)) })),
  );
  const live = itemsOf(read.get('live'));

  const comparable = named.filter(({ object }) => !holdsUnknown(object) && counterpart(object, live));
  const documents = comparable.map(({ json }) => ({ document: 'objects', json }));
  const answers =
    comparable.length > 0
      ? await inspector.run(check, { actions: [{ type: 'rehearse' }] }, documents)
      : new Map<string, string>();
  const rehearsed = [...answers].flatMap(([name, text]) => (name.startsWith('rehearsed.') ? itemsOf(text) : []));

  const compare = (it: Declared): Omit<Difference, 'step' | 'object'> => {
    const before = isNamed(it.object) && counterpart(it.object, live);
    if (before === undefined) return { state: 'absent' };
    if (it.unknown.length > 0) return { state: 'unknown', detail: `no value is known for ${it.unknown.join(', ')}` };
    if (holdsUnknown(it.object))
      return { state: 'unchecked', detail: 'it holds a SecretValue, which only an apply reads' };
    const refusal = answers.get(`refused.${comparable.indexOf(it) + 1}`);
    if (refusal) return { state: 'refused', detail: refusal.trim() };
    const fields = changedFields(before, counterpart(it.object, rehearsed));
    if (fields.length === 0) return { state: 'same' };
    return { state: 'different', fields: it.secret ? fields.map(({ field }) => ({ field })) : fields };
  };
  const compared = declared.map((it): Difference => ({ step: it.step.path, object: titleOf(it), ...compare(it) }));
  return [...compared, ...undeclared(inspector, check, read.get('inventory')!, declared)];
}

function declaredBy(inspector: Inspector, step: SynthesizedStep): Declared[] {
  const tokens = inspector.tokens(step);
  const wasSecret = [...inspector.recorded.values()].flatMap(({ sensitiveTriggers }) => sensitiveTriggers);
  return inspector
    .file(step)
    .objectLines()
    .map(({ json, tokens: used }) => {
      const object: KubeObject = JSON.parse(json);
      const unknown = [...new Set(used.filter((index) => !tokens[index]).map((index) => String(step.tokens[index])))];
      const holdsSecret = object.kind === 'Secret' || used.some((index) => tokens[index]?.sensitive);
      return {
        step,
        object,
        json,
        unknown,
        secret: holdsSecret || (isNamed(object) && wasSecret.some((key) => mayBeKeyOf(key, object))),
      };
    });
}

/** Whether a trigger may be that object's. The live object still holds a secret that the code has since dropped. */
function mayBeKeyOf(trigger: string, object: KubeObject): boolean {
  const plain = (text: string): string => text.replace(/\W/g, '_');
  const pattern = trigger
    .replace(/ \(\d+\)$/, '')
    .split('(token)')
    .map(plain)
    .join('.*');
  return new RegExp(`^${pattern}$`).test(plain(labelOf(object)));
}

function isNamed(object: KubeObject): boolean {
  return typeof object.metadata === 'object' && !holdsUnknown(identityOf(object));
}

function titleOf({ object }: Declared): string {
  if (typeof object.metadata !== 'object') return `${object.kind ?? 'Object'} (unknown)`;
  return describeEntry(identify(object)).replaceAll(UNKNOWN, '(unknown)');
}

function identify({ apiVersion, kind, metadata }: KubeObject): Identity {
  return {
    type: apiVersion.includes('/') ? `${kind}.${apiVersion.split('/')[0]}` : kind,
    namespace: metadata.namespace,
    name: metadata.name,
  };
}

/** The scope of a kind that synth does not know is a guess, so a missing namespace matches any. */
function isSame(one: Identity, other: Identity): boolean {
  return (
    one.type === other.type &&
    one.name === other.name &&
    (!one.namespace || !other.namespace || one.namespace === other.namespace)
  );
}

function counterpart(object: KubeObject, others: KubeObject[]): KubeObject | undefined {
  const identity = identify(object);
  return others.find((other) => isSame(identity, identify(other)));
}

function itemsOf(json = ''): KubeObject[] {
  if (json.trim() === '') return [];
  const answer = JSON.parse(json);
  return answer.kind === 'List' ? answer.items : [answer];
}

/** Where a step decides at apply, or a name is not known, an entry may well be declared still. */
function undeclared(
  inspector: Inspector,
  check: SynthesizedStep,
  inventory: string,
  declared: Declared[],
): Difference[] {
  const { installation } = inspector.header(check).cluster!;
  const identities = declared.filter(({ object }) => isNamed(object)).map(({ object }) => identify(object));
  const unsure = new Set(
    [
      ...inspector.stack.steps.filter((step) => opaqueActions(inspector, step).length > 0),
      ...declared.filter(({ object }) => !isNamed(object)).map(({ step }) => step),
    ].map(({ key }) => key),
  );
  return parseRecords(inventory)
    .filter((record) => record.installation === installation && record.clusterKey === check.clusterKey)
    .flatMap(({ key, name, entries }) => {
      const current = inspector.stack.steps.find((step) => step.key === key && step.role !== 'cluster');
      if (current && unsure.has(key)) return [];
      return entries
        .filter(
          (entry) =>
            entry.origin === 'created' &&
            entry.state !== 'removed' &&
            key !== check.key &&
            !identities.some((it) => isSame(it, entry)),
        )
        .map((entry): Difference => ({
          step: current?.path ?? name,
          object: describeEntry(entry),
          state: 'undeclared',
        }));
    });
}
