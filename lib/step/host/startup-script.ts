import { createHash } from 'node:crypto';
import { Fn } from 'cdktf';
import { Construct } from 'constructs';
import { runtimeFile } from '../runtime';
import { Checks } from '../../core/checks';
import { scriptOf, ScriptSource } from '../../core/posix/script-text';
import { base64Text, escapeForTerraform, hasToken } from '../../core/tokens';

const LAST_LINE = 'END_OF_STARTUP_SCRIPT';

/** Props for `StartupScript`. */
export interface StartupScriptProps extends ScriptSource {
  /**
   * Variables for the script. The values are never read as shell. Like all user data, they can be read by any process
   * on the machine and by anyone who may describe it.
   * @default - none
   */
  readonly environment?: Record<string, string>;
  /**
   * The folder on the machine that keeps the outcome and the log.
   * @default "/var/lib/cdktf-kube-install"
   */
  readonly recordDirectory?: string;
}

/**
 * User data for a cloud machine: your script, checked and with LF line ends, in a wrapper that records how it went for
 * `Gate.startupScript`. A change to user data replaces machines, so the text depends on the props alone: not on the
 * construct's name, the checkout or the version of this library.
 */
export class StartupScript extends Construct {
  /** The text, as a token: for `userData` or `metadataStartupScript`. */
  public readonly text: string;
  /** The text in base64: for Azure's `customData` or a launch template. */
  public readonly base64: string;
  /**
   * The folder of this script's outcome. Its name is a digest, so that the outcome of another script never counts.
   * @internal
   */
  public readonly _record: string;

  public constructor(scope: Construct, id: string, props: StartupScriptProps) {
    super(scope, id);
    const checks = new Checks(this);
    const script = scriptOf(props, checks).slice(0, -1);
    if (script.startsWith('#cloud-config'))
      checks.refuse('script', 'is a cloud-config', 'give it to the machine as it is, and wait with Gate.cloudInit');
    if (script.split('\n').includes(LAST_LINE))
      checks.refuse('script', `has the line ${LAST_LINE}, which ends it in its wrapper`, 'use another word');
    const directory = checks.text('recordDirectory', props.recordDirectory ?? '/var/lib/cdktf-kube-install');
    if (!directory.startsWith('/') && !hasToken(directory))
      checks.refuse('recordDirectory', 'is relative', 'start it with "/"');
    const variables = checks.environment('environment', props.environment).sort((a, b) => (a.name < b.name ? -1 : 1));
    const exports = variables.map(({ name, value }) => `export ${name}=${quoted(String(value))}`).join('\n  ');

    this._record = `${directory}/startup-${digest(`${exports}\n${script}`)}`;
    const parts: Record<string, string> = { RECORD: quoted(this._record), SCRIPT: script, ENVIRONMENT: exports || ':' };
    const whole = runtimeFile('features/host/startup/wrapper.sh').replace(
      /@([A-Z]+)@/g,
      (_, name: string) => parts[name],
    );
    this.text = escapeForTerraform(whole);
    this.base64 = base64Text(whole.normalize());
  }
}

/** One shell word. */
function quoted(text: string): string {
  if (!hasToken(text)) return `'${text.replaceAll("'", "'\\''")}'`;
  return `'${Fn.replace(escapeForTerraform(text), escapeForTerraform("'"), escapeForTerraform("'\\''"))}'`;
}

/** Terraform keeps every string in NFC, so a value gives the same digest as a literal and as a token. */
function digest(text: string): string {
  if (hasToken(text)) return Fn.substr(Fn.sha256(escapeForTerraform(text)), 0, 12);
  return createHash('sha256').update(text.normalize()).digest('hex').slice(0, 12);
}
