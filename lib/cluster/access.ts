import { ITerraformDependable } from 'cdktf';
import { Host, requireHost } from '../host/host';
import { Checks } from '../step/checks';

/** Where a cluster is, and the credentials for it. */
export interface ClusterAccess {
  /**
   * The kubeconfig file. It is read at each apply and destroy, and never written. "~/" is the runner's home, and a
   * relative path starts where Terraform runs: the stack's output folder.
   * @default - what kubectl would use: $KUBECONFIG, or ~/.kube/config
   */
  readonly kubeconfigPath?: string;
  /**
   * The text of a kubeconfig, such as an attribute of the resource that makes the cluster. It is kept in the state.
   * @default - a file is used
   */
  readonly kubeconfig?: string;
  /**
   * The kubeconfig's context.
   * @default - its current context at the time of each run
   */
  readonly context?: string;
  /**
   * The host that runs the client, for a cluster that only it can reach. `kubeconfigPath` is then a file of that host,
   * relative to the user's home there.
   * @default - the client runs where Terraform does
   */
  readonly host?: Host;
}

/**
 * Access, split by how each part may be stored.
 * @internal
 */
export interface Access {
  /** Members of "cluster" in the plan. They are printed. */
  readonly settings: Record<string, unknown>;
  /** Members of "secrets.cluster" in the plan. */
  readonly secrets?: Record<string, unknown>;
  /** What says which cluster this is. Credentials are no part of it, so rotating them reruns nothing. */
  readonly target: unknown;
  /** The commands that reaching it needs on the runner, if not just the client. */
  readonly commands?: string[];
  readonly dependsOn?: ITerraformDependable[];
}

/** @internal */
export function accessOf(props: ClusterAccess, checks: Checks): Access {
  const access = credentialsOf(props, checks);
  if (props.host === undefined) return access;
  const route = requireHost(checks, 'host', props.host)._route('cluster.host');
  return {
    settings: { ...access.settings, host: route.settings },
    secrets: route.secrets.length > 0 ? { ...access.secrets, host: route.secrets } : access.secrets,
    target: [access.target, route.target],
    commands: ['ssh'],
    dependsOn: route.dependsOn,
  };
}

function credentialsOf(props: ClusterAccess, checks: Checks): Access {
  const source = checks.oneOf(props, ['kubeconfigPath', 'kubeconfig'], true);
  if (source) checks.text(source, props[source]);
  if (props.context !== undefined) checks.text('context', props.context);
  return {
    settings: { kubeconfigPath: props.kubeconfigPath, context: props.context },
    secrets: props.kubeconfig === undefined ? undefined : { kubeconfig: props.kubeconfig },
    target: [props.kubeconfigPath, props.context],
  };
}
