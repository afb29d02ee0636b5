import { judgeCommand } from './command-rules';
import { dialectOf } from './dialect';
import { Finding } from './finding';
import { shellParser, SyntaxNode } from './parser';
import { bashVariable, judgeSyntax } from './syntax-rules';

/** A finding and where it is. */
export interface ScriptProblem extends Finding {
  /** Counted from 1. */
  readonly line: number;
}

/** A node, its source text, and its offset in the script. */
interface Located {
  readonly node: SyntaxNode;
  readonly text: string;
  readonly offset: number;
}

/** Every node in source order. Backticks with escapes are parsed from a decoded copy, so their nodes take its offset. */
function flatten(script: string): Located[] {
  const { parse, forEachChild } = shellParser();
  const all: Located[] = [];
  const pending: { node: SyntaxNode; source: string; outer?: number }[] = [{ node: parse(script), source: script }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, source, outer } = next;
    const offset = outer ?? node.pos;
    all.push({ node, text: source.slice(node.pos, node.end), offset });
    const children: typeof pending = [];
    forEachChild(node, (child) => {
      const decoded = child.type === 'Script' ? child.source : undefined;
      children.push(
        decoded === undefined ? { node: child, source, outer } : { node: child, source: decoded, outer: offset },
      );
    });
    for (const child of children.reverse()) pending.push(child);
  }
  return all;
}

function syntaxErrors({ node, offset }: Located): [number, Finding][] {
  if (node.type === 'HereDoc' && node.delimiter && !node.closing) {
    const word = node.delimiter.value;
    return [
      [
        offset,
        {
          problem: `the here-document \`${word}\` never ends`,
          remedy: `put \`${word}\` alone on a line, with no indent`,
        },
      ],
    ];
  }
  if (node.type !== 'Script') return [];
  return (node.errors ?? []).slice(0, 1).map(({ message, pos }) => [
    node.source === undefined ? pos : offset,
    {
      problem: `syntax error: ${message}`,
      remedy: 'look for an unclosed quote, bracket or block at or before this line',
    },
  ]);
}

function portabilityErrors(nodes: Located[]): [number, Finding][] {
  const functions = new Set(nodes.flatMap(({ node }) => (node.type === 'Function' ? [node.name.text] : [])));
  const assigned = new Set(nodes.flatMap(({ node }) => (node.type === 'Assignment' ? [node.name] : [])));
  return nodes.flatMap(({ node, text, offset }): [number, Finding][] => {
    const variable = bashVariable(node);
    const finding =
      (node.type === 'Command' ? judgeCommand(node, functions) : judgeSyntax(node, text)) ??
      (variable && !assigned.has(variable.name) ? variable.finding : undefined);
    return finding ? [[offset, finding]] : [];
  });
}

/** Line ends and first bytes that stop a file from running as it stands. */
function encodingProblems(script: string): ScriptProblem[] {
  const problems: ScriptProblem[] = [];
  if (script.startsWith('\uFEFF')) {
    problems.push({
      line: 1,
      problem: 'the file starts with a byte-order mark',
      remedy: 'save it as UTF-8 without one',
    });
  }
  if (script.includes('\r\n')) {
    const line = script.slice(0, script.indexOf('\r\n')).split('\n').length;
    problems.push({
      line,
      problem: 'lines end with CRLF',
      remedy: 'save it with LF, and put `*.sh text eol=lf` in .gitattributes',
    });
  }
  if (/^\s+#! *\//.test(script.replace(/^\uFEFF/, ''))) {
    const line = script.slice(0, script.indexOf('#!')).split('\n').length;
    problems.push({
      line,
      problem: 'the `#!` line is not at the very start',
      remedy: 'remove the blanks and line ends before it',
    });
  }
  return problems;
}

/** The script with LF line ends, a final one included, and no byte-order mark. */
export function normalizeScript(script: string): string {
  const text = script.replace(/^\uFEFF+/, '').replace(/(?<!\r)\r+\n/g, '\n');
  return text.endsWith('\n') ? text : `${text.replace(/\r$/, '')}\n`;
}

/**
 * What would stop a script from working under a plain `sh`, in line order. A script that declares bash is checked for
 * syntax errors only, and one in any other language for its line ends only.
 */
export function checkScript(script: string): ScriptProblem[] {
  const text = normalizeScript(script);
  const dialect = dialectOf(text);
  const nodes = dialect === 'other' ? [] : flatten(text);
  const found = [...nodes.flatMap(syntaxErrors), ...(dialect === 'posix' ? portabilityErrors(nodes) : [])];

  const problems = new Map<string, ScriptProblem>();
  let line = 1;
  let counted = 0;
  for (const [offset, finding] of found.sort(([a], [b]) => a - b)) {
    for (; counted < Math.min(offset, text.length - 1); counted++) if (text[counted] === '\n') line++;
    problems.set(`${line} ${finding.problem}`, { line, ...finding });
  }
  return [...encodingProblems(script), ...problems.values()].sort((a, b) => a.line - b.line);
}
