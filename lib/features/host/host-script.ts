import { Construct } from 'constructs';
import { renderUpload, Upload } from './upload';
import { ScriptAction } from '../../contract/actions';
import { Secret } from '../../contract/data';
import { Variable } from '../../contract/header';
import { Duration } from '../../core/duration';
import { checkedScript, scriptOf, ScriptSource } from '../../core/posix/script-text';
import { Installable, Placement, StepOptions } from '../../step/constructs/installable';
import { Host } from '../../step/host/host';
import { StepHosts } from '../../step/host/step-hosts';
import { Installation } from '../../step/installation';
import { Teardown } from '../../step/owner';

/** A destroy provisioner gets its data in one environment variable, of at most 128 KB after base64. */
const LONGEST_DESTROY_BYTES = 64_000;

/** Props for `HostScript`. With a `cluster` or `namespace`, KUBECONFIG points at the cluster if the script runs where its client does. */
export interface HostScriptProps extends ScriptSource, Placement, StepOptions {
  /**
   * Where the script runs.
   * @default - where Terraform runs
   */
  readonly host?: Host;
  /**
   * Variables for the script. The values are never read as shell.
   * @default - none
   */
  readonly environment?: Record<string, string>;
  /**
   * Variables whose values are kept out of plans, output and arguments.
   * @default - none
   */
  readonly secrets?: Record<string, string>;
  /**
   * Files to put in place first.
   * @default - none
   */
  readonly uploads?: Upload[];
  /**
   * Where the script starts. It is made if need be. A relative path starts at the user's home on a host, and otherwise
   * at the stack's output folder.
   * @default - an empty, private folder that is removed afterwards
   */
  readonly workingDirectory?: string;
  /**
   * Whether the script, and its uploads, run as root on the host. sudo must not ask for a password.
   * @default false
   */
  readonly sudo?: boolean;
  /**
   * How many more times a failed script is run, within the one `timeout`. A dropped connection costs no retry.
   * @default 0
   */
  readonly retries?: number;
  /**
   * The pause before a retry.
   * @default - 10 seconds
   */
  readonly retryDelay?: Duration;
  /**
   * Whether to hide what the script prints, also from the report.
   * @default false
   */
  readonly quiet?: boolean;
  /**
   * A script for `terraform destroy`, with the same host, variables and secrets but no uploads. It also runs if the
   * script had failed. It does not run on a change, or when the construct is deleted from the code.
   * @default - nothing is undone
   */
  readonly destroyScript?: string;
}

/** Runs a script of yours, once for each change to it, under a deadline: where Terraform runs, or on a host over ssh. */
export class HostScript extends Installable {
  public constructor(scope: Construct, id: string, props: HostScriptProps) {
    super(scope, id);
    const checks = this._checks;
    if (props.sudo && !props.host)
      checks.refuse('sudo', 'is set, but there is no host', 'give a host, or call sudo in the script');
    const hosts = new StepHosts();
    const environment = checks.environment('environment', props.environment);
    const secrets = checks.environment('secrets', props.secrets);
    const twice = secrets.find(({ name }) => environment.some((variable) => variable.name === name));
    if (twice) checks.refuse('secrets', `and environment both set ${twice.name}`, 'set it in only one of them');
    const common: Omit<ScriptAction, 'script' | 'environment'> = {
      type: 'script',
      host: props.host === undefined ? undefined : hosts.place(checks, 'host', props.host),
      directory:
        props.workingDirectory === undefined ? undefined : checks.text('workingDirectory', props.workingDirectory),
      sudo: props.sudo || undefined,
    };
    const run: ScriptAction = {
      ...common,
      script: scriptOf(props, checks),
      environment: [...environment, ...secrets.map(({ name, value }) => ({ name, value: new Secret(value) }))],
      uploads: checks
        .each('uploads', props.uploads, (upload, within) => renderUpload(upload, within, Installation.of(this)))
        .flat(),
    };

    this._run(props, {
      verb: 'run',
      cluster: (props.namespace ?? props.cluster) ? this._clusterOf(props) : undefined,
      namespace: props.namespace,
      records: false,
      hosts,
      actions: [run],
      settings: {
        failure: 'failed',
        retries: checks.integer('retries', props.retries, 0),
        retryDelay: checks.seconds('retryDelay', props.retryDelay, 0),
        quiet: props.quiet,
      },
      teardown:
        props.destroyScript === undefined
          ? undefined
          : this.teardown(props.destroyScript, { ...common, environment }, secrets),
    });
  }

  /** A teardown's actions are printed in plans, so they hold only the place of each secret. */
  private teardown(text: string, common: Omit<ScriptAction, 'script'>, secrets: Variable[]): Teardown {
    const action: ScriptAction = {
      ...common,
      removes: true,
      script: checkedScript(this._checks, 'destroyScript', text),
      secrets: secrets.map(({ name }, index) => ({ name, value: `script.${index}` })),
    };
    if (Buffer.byteLength(JSON.stringify(action)) > LONGEST_DESTROY_BYTES) {
      this._checks.refuse(
        'destroyScript',
        'and environment come to more than 64 KB',
        'upload the long part to a lasting path, and call it',
      );
    }
    return {
      actions: [action],
      secrets: secrets.length > 0 ? { script: secrets.map(({ value }) => value) } : undefined,
    };
  }
}
