import { Finding, notPosix } from './finding';
import type { Command } from './parser';

/** Built-in commands that a POSIX shell lacks, each with its remedy. */
const BUILTINS = new Map([
  ['source', 'write `. ./file`'],
  ['declare', 'use a plain assignment, `export` or `readonly`'],
  ['typeset', 'use a plain assignment, `export` or `readonly`'],
  ['let', 'write `name=$(( ... ))`'],
  ['pushd', 'change directory in a subshell: `(cd dir && ...)`'],
  ['popd', 'change directory in a subshell: `(cd dir && ...)`'],
  ['mapfile', 'use a `while read -r` loop'],
  ['readarray', 'use a `while read -r` loop'],
  ['shopt', 'remove it'],
  ['disown', 'start the command with `nohup`'],
]);

/** The first of the leading options that matches. */
function option(args: string[], pattern: RegExp): string | undefined {
  const end = args.findIndex((arg) => !arg.startsWith('-') || arg === '--');
  return args.slice(0, end < 0 ? undefined : end).find((arg) => pattern.test(arg));
}

function judgeTest(args: string[]): Finding | undefined {
  // As the first or last word, each of these is an operand.
  const inner = args.slice(1, -1).filter((_, i) => !/^(=|!=|-[nz])$/.test(args[i]));
  if (inner.includes('==')) return notPosix('`==` in a test', 'write `=`');
  if (inner.includes('=~')) return notPosix('`=~`', 'use `case` or `grep -E`');
  return args.length === 2 && args[0] === '-v' ? notPosix('`-v` in a test', 'write `[ -n "${name+set}" ]`') : undefined;
}

function judgeOptions(name: string, args: string[]): Finding | undefined {
  const refuse = (word: string | undefined, remedy: string): Finding | undefined =>
    word === undefined ? undefined : notPosix(`\`${name} ${word}\``, remedy);
  switch (name) {
    case '[':
      return judgeTest(args.slice(0, -1));
    case 'test':
      return judgeTest(args);
    case 'echo':
      return refuse(option(args.slice(0, 2), /^-n?[eE][neE]*$/), 'use `printf`');
    case 'printf':
      return (
        refuse(option(args, /^-v$/), 'write `name=$(printf ...)`') ??
        refuse(args[0]?.replaceAll('%%', '').match(/%q/)?.[0], 'quote with `sed`')
      );
    case 'read':
      return refuse(option(args, /[^-r]/), 'use only `read -r`');
    case 'export':
      return refuse(option(args, /[fn]/), 'put shared functions in a file, and `unset` what must not be passed on');
    case 'local':
      return refuse(option(args, /./), 'drop the option');
    case 'wait':
      return refuse(option(args, /n/), 'wait for each process id');
    case 'trap':
      return refuse(
        args.slice(1).find((arg) => /^(ERR|DEBUG|RETURN|SIG[A-Z0-9]+)$/.test(arg)),
        'trap EXIT, or a signal named without SIG',
      );
    case 'set':
      if (args[0] === '--') return undefined;
      return (
        refuse(args.includes('pipefail') ? '-o pipefail' : undefined, 'write each stage to a file') ??
        refuse(option(args, /[ET]/) ?? args.find((arg) => /^(err|func)trace$/.test(arg)), 'remove it')
      );
    default:
      return undefined;
  }
}

/**
 * Judges a simple command. `local` and `echo -n` pass: POSIX leaves them out, but dash, busybox and bash all have them.
 * `defined` holds the script's own function names.
 */
export function judgeCommand(command: Command, defined: ReadonlySet<string>): Finding | undefined {
  const words = [command.name?.value ?? '', ...command.args.map((arg) => (arg.type === 'Word' ? arg.value : arg.text))];
  const [name, ...args] = words[0] === 'command' ? words.slice(1) : words;
  if (defined.has(name)) return undefined;
  const remedy = BUILTINS.get(name);
  return remedy ? notPosix(`\`${name}\``, remedy) : judgeOptions(name, args);
}
