import { ITerraformDependable, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { mayWrite } from './namespace-writes';
import { Checks } from '../../core/checks';
import { hasToken } from '../../core/tokens';
import type { INamespace } from '../../step/constructs/namespace';
import { SecretInCluster } from '../../step/step';

/** Props for `SecretValue`. */
export interface SecretValueProps {
  /** The Secret's namespace. */
  readonly namespace: INamespace;
  /** The Secret's name. */
  readonly name: string;
  /** The key in its data. */
  readonly key: string;
  /**
   * What makes the Secret. Each step that uses the value comes after it, and runs again when it has run.
   * @default - nothing; each step waits for the Secret
   */
  readonly dependsOn?: ITerraformDependable[];
}

/**
 * A value that the cluster generates, for the steps of this library. Each step that uses it waits for it and reads it
 * itself, so it enters no state, plan or output. Other Terraform resources cannot use it.
 */
export class SecretValue extends Construct {
  /** The value, alone or as part of a string. */
  public readonly value: string;
  /** Its base64, for the `data` of another Secret. */
  public readonly base64: string;

  public constructor(scope: Construct, id: string, props: SecretValueProps) {
    super(scope, id);
    const checks = new Checks(this);
    const { namespace } = props;
    if (!namespace?.cluster)
      checks.refuse('namespace', 'is not a construct', 'pass a NamespaceSetup or NamespaceSetup.fromName(...)');
    const name = checks.name('name', props.name, 'subdomain');
    const key = checks.text('key', props.key);
    if (!hasToken(key) && !/^[\w.-]+$/.test(key))
      checks.refuse('key', `is ${JSON.stringify(key)}`, 'use letters, digits, "-", "_" and "."');
    const makers = [namespace, ...checks.dependencies(props.dependsOn)];
    const overlooks = mayWrite(namespace, 'Secret') ? [] : makers.splice(0, 1);
    [this.value, this.base64] = [false, true].map((base64) =>
      new SecretInCluster(
        { namespace: namespace.name, name, key, base64 },
        (user) => {
          if (TerraformStack.of(user) === TerraformStack.of(this)) return namespace.cluster._connection(user);
          return checks.refuse(
            base64 ? 'base64' : 'value',
            `is used by "${user.node.path}", of another stack`,
            'make a SecretValue in that stack, on its own Cluster: the value never passes through a state',
          );
        },
        { follows: makers, overlooks },
        (problem, remedy) => checks.refuse(base64 ? 'base64' : 'value', problem, remedy),
      ).toString(),
    );
  }
}
