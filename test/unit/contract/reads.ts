/** Cuts the runtime into pieces, and finds in the text of each which keys it reads and which other pieces it calls. */
import { readdirSync, readFileSync } from 'node:fs';
import { join, sep } from 'node:path';

/** The text of each sh and awk file, by its path. */
export type Sources = Record<string, string>;

export interface Read {
  /** Where the key starts: at the top of the plan, of a target or of an action, or at a place that a variable holds. */
  readonly from: 'plan' | 'target' | 'action' | 'place';
  /** With "*" for what is computed. */
  readonly key: string;
  /** The type of the action, where the text says which it is. */
  readonly action?: string;
  /** Whether all under the key is read. */
  readonly whole?: boolean;
  /** For a word such as "$1.chart" that is only handed to a function, and so may be no key at all. */
  readonly unsure?: boolean;
}

/** A function, the loop of a rule, or the rest of a file. */
export interface Piece {
  readonly file: string;
  /** "sh:NAME", "awk:NAME", "rule:NAME", "kind" for the rule of a kind, or "top". */
  readonly name: string;
  readonly text: string;
  readonly reads: Read[];
}

export function readSources(folder: string): Sources {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(sh|awk)$/.test(name));
  return Object.fromEntries(names.map((name) => [name.replaceAll(sep, '/'), readFileSync(join(folder, name), 'utf8')]));
}

/** By path and text, since the tests compare many copies of the runtime that differ in one file. */
const CUT = new Map<string, Piece[]>();

export function piecesOf(sources: Sources): Piece[] {
  return Object.entries(sources).flatMap(([file, source]) => {
    if (!CUT.has(file + source)) {
      const code = source.replace(/^ *#.*\n/gm, '').replace(/ *\\\n */g, ' ');
      CUT.set(file + source, file.endsWith('.sh') ? shellPieces(file, code) : awkPieces(file, code));
    }
    return CUT.get(file + source)!;
  });
}

function shellPieces(file: string, code: string): Piece[] {
  return code.split(/^(?=\w+\(\) )/m).map((text) => {
    const name = /^(\w+)\(\) /.exec(text)?.[1];
    return { file, name: name ? `sh:${name}` : 'top', text, reads: shellReads(text, /^action_(\w+)/.exec(text)?.[1]) };
  });
}

/** A rule's loop is the rest of its line, and the lines after it that are indented further. */
const RULE_LOOP = /^( *)(?:END \{ )?while \(next_(target|object)\(\s*"([^"]+)"\s*\)\)(.*(?:\n\1 .*)*)/gm;

function awkPieces(file: string, code: string): Piece[] {
  const piece = (name: string, text: string): Piece => ({ file, name, text, reads: awkReads(text) });
  const items = code.split(/^(?=[^\s}])/m);
  const top = items.filter((item) => !item.startsWith('function ')).join('');
  return [
    ...items.flatMap((item) => [...item.matchAll(/^function (\w+)/g)].map(([, name]) => piece(`awk:${name}`, item))),
    ...[...top.matchAll(RULE_LOOP)].map(([, , of, name, body]) =>
      piece(of === 'target' ? `rule:${name}` : 'kind', body),
    ),
    piece('top', top.replace(RULE_LOOP, '')),
  ];
}

const COMMAND_START = String.raw`(?:^|[;&|({)]) *(?:(?:!|if|elif|then|else|do|while|until) +)*`;
const SHELL_READER = new RegExp(
  String.raw`${COMMAND_START}(?:setting|leaf|flag|has|places|add_gates|run_actions) +(?=("[^"\s]*|[\w.]+(?=[\s;)]|$)))`,
  'gm',
);

function shellReads(text: string, action?: string): Read[] {
  const read = (word: string): Read[] => {
    const [first, ...rest] = word.replaceAll('"', '').split('.');
    const computed = rest.findIndex((part) => !/^(\w+|\*)$/.test(part));
    const known = computed < 0 ? rest : rest.slice(0, computed);
    if (!first.includes('$')) return readOf('plan', [first, ...known]);
    return first === '$1' && action ? readOf('action', known, { action }) : readOf('place', known);
  };
  const all = (pattern: RegExp): Read[] => [...text.matchAll(pattern)].flatMap(([, word]) => read(word));
  return [
    ...all(SHELL_READER),
    ...all(/\$PLAN"?\/([\w.$*#]+(?:"\*[\w.*]*)?)/g),
    ...all(/[ =]"?(\$\w+\.[\w.]+)/g).map((it) => ({ ...it, unsure: true })),
  ];
}

/** The arguments of the call whose bracket opens at that offset. */
function argumentsAt(text: string, offset: number): string[] {
  const found = [''];
  let depth = 0;
  for (const [token] of text.slice(offset + 1).matchAll(/"(?:\\.|[^"\\])*"|[^]/g)) {
    if (token === ')' && depth === 0) break;
    depth += Number('(['.includes(token)) - Number(')]'.includes(token));
    if (token === ',' && depth === 0) found.push('');
    else found[found.length - 1] += token;
  }
  return found.map((it) => it.trim());
}

/** The parts of the key that an expression such as `at ".headers." i ".name"` comes to. */
function partsOf(expression: string): string[] {
  const terms = expression.match(/\w+\([^()]*\)|"[^"]*"|[^\s"]+/g) ?? [];
  return terms
    .map((term) => (term.startsWith('"') ? term.slice(1, -1) : '*'))
    .join('')
    .split('.');
}

function awkReads(text: string): Read[] {
  return [...text.matchAll(/(?<!function )\b(\w+)\(/g)].flatMap(({ 0: call, 1: name, index }) => {
    const [first, second] = argumentsAt(text, index + call.length - 1);
    if (name === 'plan' || (name === 'work' && first.startsWith('"plan/'))) {
      const parts = partsOf(first.replace('plan/', ''));
      return parts[0] === '*' ? readOf('place', parts.slice(1)) : readOf('plan', parts);
    }
    // The operator's rules read the action that made their target.
    if (name === 'operator_prop') return readOf('action', partsOf(first), { action: 'subscribe' });
    if (second === undefined) return [];
    if (/^options($|_for\()/.test(first) && second.startsWith('"'))
      return readOf('plan', ['objectOptions', '*', ...partsOf(second)]);
    if (/^TARGET($|S\[)/.test(first) && second.startsWith('"'))
      return readOf('target', partsOf(second), { whole: name === 'subtree' });
    return [];
  });
}

function readOf(from: Read['from'], parts: string[], more: Partial<Read> = {}): Read[] {
  const key = parts
    .filter((part) => part !== '#')
    .map((part) => (/^\d+$/.test(part) ? '*' : part))
    .join('.');
  // ".flat" is the whole plan, for taking a part of it.
  if (!/\w/.test(key) || key === '.flat') return [];
  if (from === 'plan' && key.startsWith('actions.*.')) return [{ from: 'action', key: key.slice('actions.*.'.length) }];
  return [{ from, key, ...more }];
}

/** The targets that a piece makes, each with its rules (a choice gives two) and its keys. */
export function targetsMadeBy({ text }: Piece): { rules: string[]; keys: string[] }[] {
  const added = [...text.matchAll(/\badd_target ([\w-]+) (.*)/g)].map(([, rule, rest]) => {
    const words = rest.replace(/"\$\([^()]*\)"/g, '-').match(/"[^"]*"|\S+/g)!;
    return { rules: [rule], keys: words.filter((word, index) => index % 2 === 0 && /^\w+$/.test(word)) };
  });
  const paired = [...text.matchAll(/\bpair\("rule",.*/g)].map(({ 0: line, index }) => ({
    rules: [...argumentsAt(text, index + 'pair'.length)[1].matchAll(/(?:^|[?:] )"([\w-]+)"/g)].map(([, rule]) => rule),
    keys: [...line.matchAll(/\bpair\("(\w+)"/g)].map(([, key]) => key),
  }));
  return [...added, ...paired];
}

/** Gives the pieces that some pieces may run, themselves included. A call by a computed name is not followed. */
export function callGraph(pieces: Piece[]): (starts: Piece[]) => Set<Piece> {
  const byName = new Map<string, Piece[]>();
  for (const piece of pieces) byName.set(piece.name, [...(byName.get(piece.name) ?? []), piece]);
  const named = (name: string, file: string): Piece[] => {
    const all = byName.get(name) ?? [];
    return all.some((it) => it.file === file) ? all.filter((it) => it.file === file) : all;
  };
  const program = (path: string): Piece[] => {
    const pattern = new RegExp(`(^|/)${path}(/[^/]+)?\\.awk$`);
    return byName.get('top')!.filter(({ file }) => pattern.test(file));
  };
  const calleesOf = ({ file, text }: Piece): Piece[] => {
    const all = (code: string, pattern: RegExp): string[] => [...code.matchAll(pattern)].map(([, it]) => it);
    if (file.endsWith('.awk'))
      return [
        ...all(text, /(\w+)\(/g).flatMap((name) => named(`awk:${name}`, file)),
        ...all(text, /(?:ask|probe)\w*\("(\w+)"/g).flatMap((task) => named(`sh:task_${task}`, file)),
      ];
    return [
      ...all(text.replace(/'[^'"\n]*'/g, ''), /(?<![\w$/.-])([a-z]\w*)(?![\w=/.-])/g).flatMap((name) =>
        named(`sh:${name}`, file),
      ),
      ...all(text, /\bprogram +([\w/-]+)/g).flatMap(program),
    ];
  };
  const callees = new Map(pieces.map((piece) => [piece, calleesOf(piece)]));
  return (starts) => {
    const reached = new Set(starts);
    for (const piece of reached) callees.get(piece)!.forEach((it) => reached.add(it));
    return reached;
  };
}
