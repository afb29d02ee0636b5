import { loadAll, LoadOptions, YAMLException } from 'js-yaml';
import { SourceFiles } from './source-files';
import { kubectlSchema, MERGE_KEY } from './yaml-schema';
import { TokenMask } from './yaml-tokens';
import { MOST_DEPTH, RawObject } from '../prepare';

/** How far past a mistake the parser may get before it gives up. */
const NEAR_LINES = 3;
const RENDER = 'if it is a template, render it first; else quote the value';

/** What text picks up on its way from a web page or another tool, and the parser's own words do not explain. */
const MISHAPS: [RegExp, string, string][] = [
  [/^```/m, 'has a Markdown fence', 'remove it'],
  [/^\/[/*]|^[ \t]+\/\/ /m, 'has a comment that is not YAML or JSON', 'remove it, or start it with "#"'],
  [/^ *(-|[\w./-]+:)?\u00a0/m, 'has a no-break space', 'replace it with a plain one'],
  [/^ *\{\{/m, 'has a "{{"', RENDER],
];

/** Part of a text, and the number of its first line. */
interface Part {
  readonly text: string;
  readonly line: number;
}

/** A value, and what it comes to once its aliases are written out. */
interface Measured {
  readonly value: unknown;
  readonly values: number;
  readonly bytes: number;
}

/** Parses YAML or JSON documents as kubectl would, and leaves out the empty ones. No error quotes the text. */
export function parseDocuments(text: string, origin: string, files: SourceFiles): RawObject[] {
  if (text.includes('#{TfToken['))
    files.refuse(`(${origin}) has a list token inside its text`, 'join the list with Fn.join, or use Source.objects');
  const mask = new TokenMask(text.replace(/\r\n?/g, '\n'));
  // "json" lets the later of two equal keys win. The parser counts a scalar as a level, and a block's first key twice.
  const options = { schema: kubectlSchema((scalar) => mask.unquoted(scalar)), json: true, maxDepth: MOST_DEPTH + 3 };
  return splitDocuments(mask.text)
    .flatMap(splitJson)
    .flatMap((part) => {
      const place = (offset: number): string => `${origin}:${part.line + linesIn(part.text.slice(0, offset))}`;
      const start = place(part.text.search(/^(?!---\s*(#|$))[ \t]*[^\s#]/m));
      refuseLostSeparator(part.text, place, files);
      return load(part.text, options, place, files).flatMap((document) => {
        const { value, values, bytes } = new Expansion(files, start).measure(document, 0);
        files.count(Math.max(0, bytes - part.text.length), start);
        files.countValues(values, start);
        return value === null || value === undefined ? [] : [{ value: mask.restore(value), origin: start }];
      });
    });
}

function linesIn(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

function numbered(texts: string[], first: number): Part[] {
  let next = first;
  return texts.map((text) => {
    const line = next;
    next += linesIn(text);
    return { text, line };
  });
}

/** Files that were joined keep their byte order marks. A "#" may follow a separator with no blank between. */
function splitDocuments(text: string): Part[] {
  const tidy = text.replace(/(^|\n)\ufeff/g, '$1').replace(/(^|\n)---#/g, '$1--- #');
  return numbered(tidy.split(/(?<=\n)(?=---(?:[ \t\n]|$))/), 1);
}

/** JSON objects may follow each other with nothing between them. */
function splitJson(part: Part): Part[] {
  const { text } = part;
  if (!/^\s*\{\s*"/.test(text)) return [part];
  const starts: number[] = [];
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === '\\' ? 1 : 0;
    else if (character === '#' || character === "'") return [part];
    else if (character === '{' && depth++ === 0) starts.push(starts.length > 0 ? at : 0);
    else if (character === '}') depth--;
  }
  return numbered(
    starts.map((start, index) => text.slice(start, starts[index + 1])),
    part.line,
  );
}

/** kubectl would silently make one object of two. */
function refuseLostSeparator(text: string, place: (offset: number) => string, files: SourceFiles): void {
  const [kinds, metadata] = [/\nkind:/g, /\nmetadata:/g].map((key) => [...`\n${text}`.matchAll(key)]);
  if (kinds.length > 1 && metadata.length > 1)
    files.refuse(
      `(${place(kinds[1].index)}) has a second kind in one document`,
      'put a "---" line between the objects',
    );
}

function load(text: string, options: LoadOptions, place: (offset: number) => string, files: SourceFiles): unknown[] {
  try {
    return loadAll(text, null, options);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const position = Math.min(error.mark?.position ?? 0, text.trimEnd().length);
    const where = place(position);
    if (error.reason.includes('maxDepth')) refuseDepth(where, files);
    for (const [pattern, problem, remedy] of MISHAPS) {
      const at = text.search(pattern);
      const isNear = at >= 0 && linesIn(text.slice(Math.min(at, position), Math.max(at, position))) <= NEAR_LINES;
      if (isNear) files.refuse(`(${place(at)}) ${problem}`, remedy);
    }
    // A password that starts with "*" or "!" reads as an alias or a tag, which the reason goes on to quote.
    const reason = error.reason.replace(/( "| !<|: ).*/s, '');
    return files.refuse(
      `(${where}) is not valid YAML: ${reason}`,
      /alias|tag/.test(reason) ? 'quote a value that starts with "*" or "!"' : 'correct that line',
    );
  }
}

function refuseDepth(where: string, files: SourceFiles): never {
  return files.refuse(`(${where}) is nested more than ${MOST_DEPTH} deep, or contains itself`, 'flatten it');
}

/** Resolves merge keys, and measures a document without writing its aliases out: they can multiply without end. */
class Expansion {
  private readonly seen = new Map<object, Measured>();

  public constructor(
    private readonly files: SourceFiles,
    private readonly origin: string,
  ) {}

  public measure(node: unknown, depth: number): Measured {
    if (typeof node === 'string')
      return { value: node.startsWith(MERGE_KEY) ? '<<' : node, values: 1, bytes: node.length };
    if (typeof node !== 'object' || node === null) return { value: node, values: 1, bytes: 0 };
    if (depth > MOST_DEPTH) refuseDepth(this.origin, this.files);
    if (!this.seen.has(node)) this.seen.set(node, this.measureCollection(node, depth));
    return this.seen.get(node)!;
  }

  private measureCollection(node: object, depth: number): Measured {
    let values = 1;
    let bytes = 0;
    const inner = (item: unknown): unknown => {
      const measured = this.measure(item, depth + 1);
      values += measured.values;
      bytes += measured.bytes;
      this.files.checkValues(values, this.origin);
      return measured.value;
    };
    if (Array.isArray(node)) return { value: node.map(inner), values, bytes };
    const members = Object.entries(node).flatMap(([key, item]): [string, unknown][] => {
      if (key === String({})) this.files.refuse(`(${this.origin}) has a map as a key, as "{{ ... }}" makes`, RENDER);
      bytes += key.length;
      return key.startsWith(MERGE_KEY) ? this.merged(inner(item)) : [[key, inner(item)]];
    });
    return { value: Object.fromEntries(members), values, bytes };
  }

  /** Of a list of maps, the earlier wins. */
  private merged(value: unknown): [string, unknown][] {
    return [value]
      .flat()
      .reverse()
      .flatMap((map) => {
        if (typeof map === 'object' && map !== null && !Array.isArray(map)) return Object.entries(map);
        return this.files.refuse(
          `(${this.origin}) has a "<<" whose value is not a map`,
          'give it a map or a list of maps, or quote the key',
        );
      });
  }
}
