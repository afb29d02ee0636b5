import { ITerraformDependable, Token } from 'cdktf';
import { Construct } from 'constructs';
import { isSettings } from './overlay';
import { Duration } from '../duration';
import { Gate } from '../gate/gate';
import { Installable, InstallOptions } from '../installable';

/** A named tool, made of this library's constructs. What depends on it starts once the tool is healthy. */
export abstract class Recipe extends Construct implements ITerraformDependable {
  /** The last of its steps. */
  public abstract readonly lastStep: Installable;

  /** The reference that `dependsOn` uses. */
  public get fqn(): string {
    return this.lastStep.fqn;
  }

  /**
   * Throws an error that names this construct, the prop and the remedy.
   * @internal
   */
  protected _refuse(prop: string, problem: string, remedy: string): never {
    throw new Error(`${this.constructor.name} "${this.node.path}": ${prop} ${problem}; ${remedy}`);
  }

  /**
   * Refuses a value that is given and is not one of the choices. The recipe branches on it, so it is no token.
   * @internal
   */
  protected _requireOneOf(prop: string, value: string | undefined, choices: string[]): void {
    if (value === undefined || choices.includes(value)) return;
    this._refuse(
      prop,
      Token.isUnresolved(value) ? 'is a token' : `is ${JSON.stringify(value)}`,
      `give one of ${choices.join(', ')}`,
    );
  }

  /**
   * Refuses a map that is given and whose keys are not known at synth.
   * @internal
   */
  protected _requireMap(prop: string, value: unknown): void {
    if (value !== undefined && !isSettings(value))
      this._refuse(prop, 'is not a map with known keys', 'write its keys out; their values may be tokens');
  }

  /** The options for one of its steps: the user's, with the recipe's own gates in the place of theirs. */
  protected stepOptions(props: InstallOptions, defaultTimeout: Duration, gates: Gate[]): InstallOptions {
    const {
      timeout = defaultTimeout,
      grace,
      dependsOn,
      optional,
      rerunOn,
      minUptime,
      quoteLogs,
      removalPolicy,
      takeOwnership,
    } = props;
    return { timeout, grace, dependsOn, optional, rerunOn, minUptime, quoteLogs, removalPolicy, takeOwnership, gates };
  }
}
