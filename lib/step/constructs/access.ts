import { ITerraformDependable } from 'cdktf';
import { Host, requireHost } from '../host/host';
import { AccessSettings, ClusterSecrets } from '../../contract/header';
import { Checks } from '../../core/checks';
import { hasToken } from '../../core/tokens';
import { Formula } from '../../terraform/values';

/** A program that prints credentials, as in a kubeconfig's `exec`. It runs for each call, so they are always fresh. */
export interface ExecPlugin {
  /** The program: a name on PATH, or a path that starts where Terraform runs. */
  readonly command: string;
  /**
   * Its arguments. Plans show them.
   * @default - none
   */
  readonly args?: string[];
  /**
   * Variables for it, besides Terraform's own. Plans show them.
   * @default - none
   */
  readonly environment?: Record<string, string>;
  /**
   * Variables that no plan or output shows. They are kept in the state.
   * @default - none
   */
  readonly secrets?: Record<string, string>;
  /**
   * The version of the ExecCredential that it prints.
   * @default "client.authentication.k8s.io/v1beta1"
   */
  readonly apiVersion?: string;
}

/** Where a cluster is, and the credentials for it: a kubeconfig, or a `server` with one kind of credentials. */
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
   * The name of an environment variable that holds the text of a kubeconfig at each apply and destroy.
   * @default - a file is used
   */
  readonly kubeconfigVariable?: string;
  /**
   * The kubeconfig's context.
   * @default - its current context at the time of each run
   */
  readonly context?: string;
  /**
   * The API server's address, in place of a kubeconfig. Without a scheme it is https. Plans show it.
   * @default - a kubeconfig is used
   */
  readonly server?: string;
  /**
   * The authority that signed the server's certificate: PEM, or the base64 of PEM.
   * @default - the runner's trusted authorities
   */
  readonly caCertificate?: string;
  /**
   * The name that the server's certificate must have.
   * @default - the host of `server`
   */
  readonly tlsServerName?: string;
  /**
   * A bearer token for `server`. It is kept in the state, and a destroy uses the one last applied.
   * @default - other credentials
   */
  readonly token?: string;
  /**
   * The name of an environment variable that holds a bearer token for `server` at each apply and destroy.
   * @default - other credentials
   */
  readonly tokenVariable?: string;
  /**
   * A client certificate for `server`, with `clientKey`: PEM, or the base64 of PEM.
   * @default - other credentials
   */
  readonly clientCertificate?: string;
  /**
   * The key of `clientCertificate`: PEM, or the base64 of PEM. It is kept in the state.
   * @default - other credentials
   */
  readonly clientKey?: string;
  /**
   * A program that prints credentials for `server`.
   * @default - other credentials
   */
  readonly exec?: ExecPlugin;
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
  readonly settings: AccessSettings;
  /** Members of "secrets.cluster" in the plan. */
  readonly secrets?: ClusterSecrets;
  /** What says which cluster this is. Credentials are no part of it, so rotating them reruns nothing. */
  readonly target: unknown;
  /** The commands that reaching it needs on the runner, if not just the client. */
  readonly commands?: string[];
  readonly dependsOn?: ITerraformDependable[];
}

const SERVER_PROPS = [
  'caCertificate',
  'tlsServerName',
  'token',
  'tokenVariable',
  'clientCertificate',
  'clientKey',
  'exec',
] as const;

/** @internal */
export function accessOf(props: ClusterAccess, checks: Checks): Access {
  const access = credentialsOf(props, checks);
  if (props.host === undefined) return access;
  for (const prop of ['kubeconfig', 'kubeconfigVariable', 'server'] as const) checks.oneOf(props, ['host', prop]);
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
  const source = checks.oneOf(props, ['kubeconfigPath', 'kubeconfig', 'kubeconfigVariable', 'server'], true);
  if (source) checks.text(source, props[source]);
  const access = source === 'server' ? serverAccess(props, checks) : kubeconfigAccess(props, checks);
  return { ...access, settings: { ...access.settings, access: source } };
}

function kubeconfigAccess(props: ClusterAccess, checks: Checks): Access {
  const { kubeconfigPath, kubeconfig, context } = props;
  const stray = SERVER_PROPS.find((prop) => props[prop] !== undefined);
  if (stray) checks.refuse(stray, 'is given without server', 'give server too, or put it in the kubeconfig');
  if (context !== undefined) checks.text('context', context);
  if (kubeconfig !== undefined && !hasToken(kubeconfig) && !kubeconfig.includes('clusters')) {
    checks.refuse(
      'kubeconfig',
      'is not the text of a kubeconfig',
      'decode it if it is base64; for a file, give kubeconfigPath',
    );
  }
  const kubeconfigVariable = variableName('kubeconfigVariable', props.kubeconfigVariable, checks);
  return {
    settings: { kubeconfigPath, kubeconfigVariable, context },
    secrets: kubeconfig === undefined ? undefined : { kubeconfig },
    target: kubeconfig === undefined ? [kubeconfigPath ?? kubeconfigVariable, context] : serverIn(kubeconfig, context),
  };
}

function serverAccess(props: ClusterAccess, checks: Checks): Access {
  const { server, tlsServerName, token } = props;
  checks.oneOf(props, ['server', 'context']);
  if (!hasToken(server!) && !/^(https:\/\/)?(?!\w+:\/\/)[^\s@]+$/.test(server!)) {
    checks.refuse(
      'server',
      'is not an https address',
      'give one such as "https://api.example.com:6443", with no login in it',
    );
  }
  if ((props.clientCertificate === undefined) !== (props.clientKey === undefined)) {
    checks.refuse('clientCertificate', 'and clientKey belong together', 'give both');
  }
  checks.oneOf(props, ['token', 'tokenVariable', 'clientCertificate', 'exec']);
  if (token !== undefined) checks.text('token', token);
  const [caCertificate, clientCertificate, clientKey] = (
    ['caCertificate', 'clientCertificate', 'clientKey'] as const
  ).map((prop) => pem(prop, props[prop], checks));
  const within = checks.within('exec');
  const exec = props.exec && {
    command: within.text('command', props.exec.command),
    args: props.exec.args,
    environment: within.environment('environment', props.exec.environment),
    secrets: within.environment('secrets', props.exec.secrets).map(({ name }) => name),
    apiVersion: props.exec.apiVersion ?? 'client.authentication.k8s.io/v1beta1',
  };
  const secrets = { token, clientCertificate, clientKey, exec: props.exec?.secrets };
  return {
    settings: {
      server,
      caCertificate,
      tlsServerName,
      tokenVariable: variableName('tokenVariable', props.tokenVariable, checks),
      exec,
    },
    secrets: Object.values(secrets).some((secret) => secret !== undefined) ? secrets : undefined,
    target: server,
  };
}

/** The server that a kubeconfig's text points at. The text is often a token, so Terraform works it out. */
function serverIn(kubeconfig: string, context: string | undefined): Formula {
  return new Formula((expressionOf) => {
    const chosen = context === undefined ? 'config["current-context"]' : expressionOf(context);
    const cluster = `[for it in config.contexts : it.context.cluster if it.name == ${chosen}][0]`;
    const server = `[for entry in config.clusters : entry.cluster.server if entry.name == ${cluster}][0]`;
    return `try([for config in [yamldecode(${expressionOf(kubeconfig)})] : ${server}][0], null)`;
  });
}

function variableName(prop: string, name: string | undefined, checks: Checks): string | undefined {
  if (name === undefined || hasToken(checks.text(prop, name)) || /^[A-Za-z_]\w*$/.test(name)) return name;
  return checks.refuse(
    prop,
    'is not the name of an environment variable',
    'give the name alone, such as "CLUSTER_LOGIN", not its value',
  );
}

function pem(prop: string, text: string | undefined, checks: Checks): string | undefined {
  if (text === undefined || hasToken(checks.text(prop, text))) return text;
  if ([text, Buffer.from(text, 'base64').toString()].some((form) => form.includes('-----BEGIN '))) return text;
  return checks.refuse(prop, 'is neither PEM nor the base64 of PEM', "give the file's content, not its path");
}
