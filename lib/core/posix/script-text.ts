import * as fs from 'node:fs';
import { checkScript, normalizeScript } from './check';
import { dialectOf } from './dialect';
import { Checks } from '../checks';
import { textOf } from '../text';
import { fragmentsOf, hasToken } from '../tokens';

const LISTED_PROBLEMS = 10;

/** The text of a script. Give one of the two. */
export interface ScriptSource {
  /**
   * The script. It is POSIX sh, and checked to be, unless a `#!` line says otherwise. A token in it becomes code, and
   * is not checked: pass values in `environment`.
   * @default - `scriptFile` holds it
   */
  readonly script?: string;
  /**
   * A file that holds the script. It is read at synth, from the app's working folder.
   * @default - `script` holds it
   */
  readonly scriptFile?: string;
}

/**
 * A script with LF line ends and no byte-order mark, or an error that lists what is wrong with it.
 * @internal
 */
export function checkedScript(checks: Checks, prop: string, script: string | undefined, file?: string): string {
  const text = normalizeScript(checks.text(prop, script));
  if (text.trim() === '') checks.refuse(prop, 'is blank', 'give it at least one command');
  if (text.includes('\0')) checks.refuse(prop, 'holds a NUL byte', 'save the script as UTF-8 text');
  const problems = checkScript(
    fragmentsOf(text)
      .map((it) => ('token' in it ? 'token' : it.literal))
      .join(''),
  );
  if (problems.length === 0) return text;

  const lines = problems.map(
    ({ line, problem, remedy }) => `\n  ${file ? `${file}:` : 'line '}${line}: ${problem}; ${remedy}`,
  );
  const listed =
    lines.length > LISTED_PROBLEMS
      ? [...lines.slice(0, LISTED_PROBLEMS), `\n  and ${lines.length - LISTED_PROBLEMS} more`]
      : lines;
  const bashWouldDo = dialectOf(text) === 'posix' && problems.some(({ problem }) => problem.endsWith('not POSIX sh'));
  const remedy = bashWouldDo
    ? 'mend these lines, or start it with #!/usr/bin/env bash if the machine has bash:'
    : 'mend these lines:';
  return checks.refuse(prop, 'would not run as written', remedy + listed.join(''));
}

/** @internal */
export function scriptOf(source: ScriptSource, checks: Checks): string {
  if (checks.oneOf(source, ['script', 'scriptFile']) === 'script')
    return checkedScript(checks, 'script', source.script);
  const file = checks.text('scriptFile', source.scriptFile);
  const text = textOf(readScript(file, checks), file, (problem, remedy) =>
    checks.refuse('scriptFile', problem, remedy),
  );
  return checkedScript(checks, 'scriptFile', text || '\n', file);
}

function readScript(file: string, checks: Checks): Buffer {
  if (hasToken(file))
    checks.refuse('scriptFile', 'holds a token, but is read at synth', 'give a plain path, or `script: Fn.file(...)`');
  try {
    return fs.readFileSync(file);
  } catch (error) {
    return checks.refuse(
      'scriptFile',
      `cannot be read (${(error as Error).message})`,
      'give the path of a UTF-8 text file',
    );
  }
}
