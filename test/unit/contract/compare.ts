/**
 * Compares the contract with the runtime. A key that is spelt from the top of the plan, of a target or of an action's
 * own place must match exactly. One under a place that a variable holds must be the end of a key of an action or a
 * rule that can run that code, or of a key that all steps share.
 */
import { Contract } from './keys';
import { callGraph, Piece, piecesOf, Read, Sources, targetsMadeBy } from './reads';

/** The plan as a whole, an action or a rule, with the code that runs for it. */
interface Owner {
  readonly kind: 'plan' | 'action' | 'rule';
  readonly name: string;
  readonly keys: string[];
  readonly code: Set<Piece>;
}

export interface Comparison {
  /** What the runtime does and the contract does not allow, and the actions and rules that it lacks. */
  readonly faults: string[];
  /** The keys that no code is seen to read, such as "action helm: redacted". */
  readonly unread: string[];
}

export function compare(contract: Contract, sources: Sources): Comparison {
  const pieces = piecesOf(sources);
  const { owners, common } = ownersOf(contract, pieces);
  const faults = [...missingParts(contract, pieces), ...strayTargets(contract, pieces)];
  const read = new Set<string>();
  for (const piece of pieces) {
    const running = owners.filter(({ kind, code }) => kind === 'plan' || code.has(piece));
    for (const it of piece.reads) {
      // An action may hand its place to another.
      const own = running.filter((owner) => mayOwn(owner, { ...it, action: undefined }));
      const isShared = common.has(piece) || own.every(({ kind }) => kind === 'plan') || it.from === 'action';
      const candidates = isShared ? owners.filter((owner) => mayOwn(owner, it)) : own;
      if (!it.unsure && !candidates.some((owner) => owner.keys.some((key) => leadsTo(it, key, owner))))
        faults.push(`${piece.file} reads ${it.key} of ${it.action ? `action ${it.action}` : `its ${it.from}`}`);
      for (const owner of it.action || (it.from === 'target' && common.has(piece)) ? [...candidates, ...own] : own)
        for (const key of owner.keys) if (isRead(it, key, owner)) read.add(titleOf(owner, key));
    }
  }
  // The probe of "publish" becomes an http target.
  for (const key of contract.sent.http) read.add(`action publish: probe.${key}`);
  const unread = owners.flatMap((owner) =>
    owner.keys.filter((key) => !TAGS[owner.kind].includes(key)).map((key) => titleOf(owner, key)),
  );
  return { faults: [...new Set(faults)], unread: unread.filter((title) => !read.has(title)) };
}

/** What the runtime finds the code by, and the place that it adds itself. */
const TAGS = { plan: [] as string[], action: ['type'], rule: ['rule', 'at'] };

function titleOf({ kind, name }: Owner, key: string): string {
  return `${kind === 'plan' ? kind : `${kind} ${name}`}: ${key}`;
}

/** `common` is the code that runs for every step or for every target. */
function ownersOf({ plan, actions, sent, made }: Contract, pieces: Piece[]): { owners: Owner[]; common: Set<Piece> } {
  const reach = callGraph(pieces);
  const named = (name: string): Piece[] => pieces.filter((it) => it.name === name);
  const awkTops = named('top').filter(({ file }) => file.endsWith('.awk'));
  const everyStep = [...reach(named('sh:main'))].filter(({ file }) => file.endsWith('.sh'));
  const common = new Set(
    [...everyStep, ...reach(awkTops)].filter(
      (it) => it.file.endsWith('.sh') || it.reads.some(({ from }) => from === 'target'),
    ),
  );
  const codeOf = (starts: Piece[]): Set<Piece> => new Set([...reach(starts)].filter((it) => !everyStep.includes(it)));

  // The runtime gives a target that synth sent its place.
  const rules = Object.keys({ ...sent, ...made }).map((name): Owner => {
    const keys = [...new Set([...(sent[name] ?? []), ...(made[name] ?? []), ...(sent[name] ? ['at'] : [])])];
    return {
      kind: 'rule',
      name,
      keys,
      code: codeOf([...named(`rule:${name}`), ...(name === 'rollout' ? named('kind') : [])]),
    };
  });
  const doers = Object.entries(actions).map(([name, keys]): Owner => ({
    kind: 'action',
    name,
    keys,
    code: codeOf(named(`sh:action_${name}`)),
  }));
  return { owners: [{ kind: 'plan', name: '', keys: plan, code: new Set(pieces) }, ...doers, ...rules], common };
}

function mayOwn({ kind, name }: Owner, { from, action }: Read): boolean {
  if (from === 'action') return kind === 'action' && (action ?? name) === name;
  return from === 'place' || kind === (from === 'target' ? 'rule' : 'plan');
}

/** What is left of the key after the read, for each place in it where the read fits. */
function restsOf(read: Read, key: string, owner: Owner): string[][] {
  if (!read.key.includes('*') && !key.includes(read.key)) return [];
  const [wanted, parts] = [read.key.split('.'), key.split('.')];
  // A place is never the top of the plan.
  const starts = read.from === 'place' ? [...parts.keys()].slice(owner.kind === 'plan' ? 1 : 0) : [0];
  const fits = (part: string, other?: string): boolean => other !== undefined && (part === '*' || part === other);
  return starts
    .filter((start) => wanted.every((part, index) => fits(part, parts[start + index])))
    .map((start) => parts.slice(start + wanted.length));
}

function leadsTo(read: Read, key: string, owner: Owner): boolean {
  // Whether a list of targets has a first item.
  return read.key === '*.rule' || restsOf(read, key, owner).length > 0;
}

function isRead(read: Read, key: string, owner: Owner): boolean {
  return restsOf(read, key, owner).some((rest) => read.whole || rest.every((part) => part === '*'));
}

function missingParts({ actions, sent, made }: Contract, pieces: Piece[]): string[] {
  const defined = (prefix: string): string[] =>
    pieces.filter(({ name }) => name.startsWith(prefix)).map(({ name }) => name.slice(prefix.length));
  const without = (all: string[], others: string[]): string[] => all.filter((it) => !others.includes(it));
  const [types, rules] = [Object.keys(actions), Object.keys({ ...sent, ...made })];
  const madeRules = pieces.flatMap(targetsMadeBy).flatMap((target) => target.rules);
  return [
    ...without(types, defined('sh:action_')).map((type) => `the runtime has no action_${type}`),
    ...without(defined('sh:action_'), types).map((type) => `the contract has no action ${type}`),
    ...without(rules, defined('rule:')).map((rule) => `the runtime has no next_target("${rule}")`),
    ...without(defined('rule:'), rules).map((rule) => `the contract has no rule ${rule}`),
    ...without(Object.keys(made), madeRules).map((rule) => `the runtime makes no target ${rule}`),
  ];
}

function strayTargets({ made }: Contract, pieces: Piece[]): string[] {
  return pieces.flatMap((piece) =>
    targetsMadeBy(piece).flatMap(({ rules, keys }) =>
      rules.flatMap((rule) =>
        keys
          .filter((key) => !made[rule]?.includes(key))
          .map((key) => `${piece.file} makes a target ${rule} with ${key}`),
      ),
    ),
  );
}
