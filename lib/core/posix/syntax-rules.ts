import { Finding, notPosix } from './finding';
import type { SyntaxNode } from './parser';

type Rules = {
  readonly [T in SyntaxNode['type']]?: (
    node: Extract<SyntaxNode, { type: T }>,
    text: string,
  ) => Finding | false | undefined;
};

const ARRAY = notPosix('an array', 'use the positional parameters (`set -- a b c`) or one variable for each value');
const BASH_VARIABLE =
  /^(BASH_(SOURCE|REMATCH|LINENO|VERSINFO)|BASHPID|PIPESTATUS|FUNCNAME|RANDOM|SECONDS|EPOCHSECONDS|E?UID|OSTYPE)$/;
const VARIABLE_REMEDIES: Record<string, string> = {
  BASH_SOURCE: 'use `$0`',
  EPOCHSECONDS: 'use `$(date +%s)`',
  EUID: 'use `$(id -u)`',
  OSTYPE: 'use `$(uname -s)`',
  RANDOM: 'use `mktemp`, or `od -An -N2 -tu2 /dev/urandom`',
  SECONDS: 'subtract two readings of `date +%s`',
  UID: 'use `$(id -u)`',
};
const EXPANSIONS: Record<string, Finding> = {
  Replace: notPosix(
    '`${name/old/new}`',
    'pipe the value through `sed`, or trim it with `${name#prefix}` or `${name%suffix}`',
  ),
  Slice: notPosix('`${name:offset}`', 'pipe the value through `cut -c`'),
  CaseModification: notPosix('`${name^^}` or `${name,,}`', 'pipe the value through `tr`'),
  Transform: notPosix('`${name@operator}`', 'use `printf` or `sed`'),
  Names: notPosix('`${!prefix*}`', 'filter the output of `env`'),
};

const RULES: Rules = {
  TestCommand: () => notPosix('`[[ ... ]]`', 'use `[ ... ]` with quoted operands, or `case` to match a pattern'),
  ArithmeticCommand: () => notPosix('`(( ... ))`', 'use `name=$(( ... ))` or `[ "$(( ... ))" -ne 0 ]`'),
  ArithmeticFor: () => notPosix('`for (( ... ))`', 'count in a `while` loop'),
  Select: () => notPosix('`select`', 'remove it: nobody can answer a prompt here'),
  Coproc: () => notPosix('`coproc`', 'use `mkfifo` and a background command'),
  HereString: () => notPosix('`<<<`', 'pipe from `printf \'%s\\n\' "$value"`, or use a here-document'),
  ProcessSubstitution: (node) => notPosix(`\`${node.operator}(...)\``, 'use a pipe or a temporary file'),
  AnsiCQuoted: () => notPosix("`$'...'`", 'use `"$(printf \'...\')"`'),
  LocaleString: () => notPosix('`$"..."`', 'drop the `$`'),
  ExtendedGlob: (node) => notPosix(`the pattern \`${node.operator}(...)\``, 'use `case` with `a|b`, or `find`'),
  BraceExpansion: (node) =>
    notPosix(`the brace expansion \`${node.text}\``, 'write the words out, or quote them if they are literal'),
  FileDescriptorVariable: () => notPosix('`{name}>file`', 'choose a descriptor from 3 to 9'),
  FileDescriptor: (node) => node.value > 9 && notPosix(`descriptor ${node.value}`, 'choose a descriptor from 3 to 9'),
  Function: (node, text) => {
    if (/^function\s/.test(text)) return notPosix('`function`', `write \`${node.name.text}() { ... }\``);
    return (
      !/^[A-Za-z_]\w*$/.test(node.name.text) &&
      notPosix(`the function name \`${node.name.text}\``, 'use letters, digits and `_`')
    );
  },
  Assignment: (node) => {
    if (node.index || node.value.type === 'ArrayValue') return ARRAY;
    return node.append && notPosix('`+=`', `write \`${node.name}="\${${node.name}}..."\``);
  },
  Redirect: ({ operator, target }) => {
    if (operator.startsWith('&')) return notPosix(`\`${operator}\``, `write \`${operator.slice(1)}file 2>&1\``);
    if (operator === '>&' && target && !/^(\d+|-)$|[$`]/.test(target.value))
      return notPosix('`>&file`', 'write `>file 2>&1`');
    return (
      /^\/dev\/(tcp|udp)\//.test(target?.value ?? '') && notPosix('`/dev/tcp` or `/dev/udp`', 'use `nc` or `curl`')
    );
  },
  Pipeline: (node) => node.operators.includes('|&') && notPosix('`|&`', 'write `2>&1 |`'),
  CaseItem: ({ terminator }) =>
    terminator?.endsWith('&') && notPosix(`\`${terminator}\``, 'end with `;;` and share the code in a function'),
  ParameterExpansion: ({ index, prefix, operation }, text) => {
    if (index) return ARRAY;
    if (operation?.type === 'Unknown') {
      return {
        problem: `\`${text}\` is not a shell expansion`,
        remedy: 'if it is meant for Terraform, pass the value in `environment`',
      };
    }
    return (
      EXPANSIONS[operation?.type ?? ''] ??
      (prefix === '!' && notPosix('`${!name}`', 'use `printenv "$name"` or `eval`'))
    );
  },
  ArithmeticExpansion: (_, text) => text.startsWith('$[') && notPosix('`$[...]`', 'write `$((...))`'),
  ArithmeticUnary: ({ operator }) =>
    ['++', '--'].includes(operator) && notPosix(`\`${operator}\``, `write \`n=$((n ${operator[0]} 1))\``),
  ArithmeticBinary: ({ operator }) =>
    ['**', ','].includes(operator) && notPosix(`\`${operator}\` in arithmetic`, 'use `awk`'),
  ArithmeticWord: ({ value }) =>
    /^\d+#/.test(value) && notPosix('`base#number`', 'strip leading zeros with `${n#0}`, or use `expr`'),
  CommandExpansion: (_, text) => {
    if (text.startsWith('${')) return notPosix('`${ command; }`', 'write `$(command)`');
    return /^(\$\(|`)\s*<\s*[^\s<(]+\s*[)`]$/.test(text) && notPosix('`$(<file)`', 'write `$(cat file)`');
  },
};

/** Judges one node of the tree, whose source is `text`. */
export function judgeSyntax(node: SyntaxNode, text: string): Finding | undefined {
  const rule = RULES[node.type] as ((node: SyntaxNode, text: string) => Finding | false | undefined) | undefined;
  return rule?.(node, text) || undefined;
}

/** The variable that a node reads with no fallback, if it is one that only bash and its kin set. */
export function bashVariable(node: SyntaxNode): { name: string; finding: Finding } | undefined {
  let name = '';
  if (node.type === 'SimpleExpansion') name = node.text.slice(1);
  if (node.type === 'ArithmeticWord') name = node.value.replace(/^\$/, '');
  if (node.type === 'ParameterExpansion' && node.operation?.type !== 'Default') name = node.parameter;
  if (!BASH_VARIABLE.test(name)) return undefined;
  return {
    name,
    finding: notPosix(`\`$${name}\``, VARIABLE_REMEDIES[name] ?? 'keep the value in a variable of your own'),
  };
}
