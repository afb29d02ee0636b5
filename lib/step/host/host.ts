import { ITerraformDependable } from 'cdktf';
import { Construct } from 'constructs';
import { HostKey } from './host-key';
import { keyOf } from '../step';
import { Hop, HostSettings } from '../../contract/header';
import { Checks } from '../../core/checks';
import { Duration } from '../../core/duration';
import { hasToken } from '../../core/tokens';

/** Options that the runtime depends on, or that a prop sets. */
const MANAGED_OPTIONS = new RegExp(
  '^(Host|Match|Include|HostName|Port|User|BatchMode|LogLevel|RequestTTY|RemoteCommand|SessionType|StdinNull|ForkAfterAuthentication' +
    '|Control(Master|Path|Persist)|ConnectTimeout|ProxyJump|ForwardAgent|StrictHostKeyChecking|UserKnownHostsFile)$',
  'i',
);

/** Props for `Host`. Give at most one of `privateKey`, `privateKeyPath` and `privateKeyVariable`; with none, ssh-agent and ssh's default keys are tried. */
export interface HostProps {
  /** Its name or IP address, as seen from its bastion if it has one. */
  readonly address: string;
  /**
   * The port of its sshd.
   * @default 22
   */
  readonly port?: number;
  /**
   * Who logs in. It is not taken from the bastion.
   * @default - the user who runs Terraform
   */
  readonly user?: string;
  /**
   * The text of the private key, such as an attribute of `tls_private_key`. A step that works on destroy keeps it in the state.
   * @default - none
   */
  readonly privateKey?: string;
  /**
   * The private key's file where Terraform runs. A "-cert.pub" beside it is used too.
   * @default - none
   */
  readonly privateKeyPath?: string;
  /**
   * The environment variable that holds the private key's text where Terraform runs.
   * @default - none
   */
  readonly privateKeyVariable?: string;
  /**
   * How the host proves who it is.
   * @default HostKey.knownHosts()
   */
  readonly hostKey?: HostKey;
  /**
   * The host to go through, which may have a bastion of its own. It only forwards, and sees no key or secret.
   * @default - the host is dialled directly
   */
  readonly bastion?: Host;
  /**
   * Whether scripts on this host may use the ssh-agent where Terraform runs, as Ansible on a bastion often must.
   * @default false
   */
  readonly forwardAgent?: boolean;
  /**
   * More ssh_config options for this hop, such as ProxyCommand. ~/.ssh/config is not read.
   * @default - none
   */
  readonly sshOptions?: Record<string, string>;
  /**
   * How long one attempt to connect may take. Attempts go on until the step's deadline.
   * @default - 10 seconds
   */
  readonly connectTimeout?: Duration;
  /**
   * How long a script goes on while the connection is down. After that the host stops it, and the step fails.
   * @default - 5 minutes
   */
  readonly reconnectTimeout?: Duration;
  /**
   * A value that changes when the machine is replaced, such as its resource's id. Its scripts and gates then run again.
   * @default - they run again when the address or the port changes
   */
  readonly identity?: string;
  /**
   * What must exist before the host is used, such as its firewall rules.
   * @default - only what its props refer to
   */
  readonly dependsOn?: ITerraformDependable[];
}

/**
 * The way to a host, split by how each part may be stored.
 * @internal
 */
export interface Route {
  /** What features/host/ssh-config.sh reads. It is printed in plans. */
  readonly settings: HostSettings;
  /** The private keys that were given as text. */
  readonly secrets: string[];
  /** What says which machine this is. Keys and bastions are no part of it, so changing them reruns nothing. */
  readonly target: unknown;
  readonly dependsOn: ITerraformDependable[];
}

/** A machine that is reached over ssh. It makes no resource: give it to a HostScript, a Gate or a Cluster. */
export class Host extends Construct {
  /** Its name or IP address. */
  public readonly address: string;
  private readonly hop: Omit<Hop, 'title'>;
  private readonly reconnectTimeout: number;

  public constructor(
    scope: Construct,
    id: string,
    private readonly props: HostProps,
  ) {
    super(scope, id);
    const checks = new Checks(this);
    if (props.bastion !== undefined) requireHost(checks, 'bastion', props.bastion);
    checks.dependencies(props.dependsOn);
    checkPrivateKey(props, checks);
    const hostKey = props.hostKey ?? HostKey.knownHosts();
    if (typeof hostKey._render !== 'function')
      checks.refuse('hostKey', 'is not a HostKey', 'give, for example, HostKey.pinned(...)');

    this.address = word(
      checks,
      'address',
      props.address,
      /^[\w:][\w.:-]*$/,
      'give only a name or an IP address; `user` and `port` are props',
    );
    this.reconnectTimeout = checks.seconds('reconnectTimeout', props.reconnectTimeout) ?? 300;
    if (this.reconnectTimeout > 0 && this.reconnectTimeout < 5)
      checks.refuse('reconnectTimeout', 'is under 5 seconds', 'give it longer');
    this.hop = {
      address: this.address,
      port: checks.integer('port', props.port, 1, 65535) ?? 22,
      user:
        props.user === undefined
          ? undefined
          : word(checks, 'user', props.user, /^[\w.][\w.@$-]*$/, 'give a login name'),
      privateKeyPath: props.privateKeyPath,
      privateKeyVariable: props.privateKeyVariable,
      hostKey: hostKey._render(checks),
      options: sshOptions(props, checks),
      connectTimeout: checks.seconds('connectTimeout', props.connectTimeout) ?? 10,
    };
  }

  /**
   * The way to this host, for a step that keeps its secrets at that place under "secrets".
   * @internal
   */
  public _route(secretsAt: string): Route {
    const chain = this.chain();
    const secrets: string[] = [];
    const hops = chain.map((host) => ({
      ...host.hop,
      title: `${host === this ? 'host' : 'bastion'} ${host.node.id}`,
      privateKey:
        host.props.privateKey === undefined ? undefined : `${secretsAt}.${secrets.push(host.props.privateKey) - 1}`,
      forwardAgent: host === this ? this.props.forwardAgent : undefined,
    }));
    return {
      settings: { key: keyOf(this), name: `host ${this.node.id}`, hops, reconnectTimeout: this.reconnectTimeout },
      secrets,
      target: [this.address, this.props.port ?? 22, this.props.identity],
      dependsOn: chain.flatMap((host) => host.props.dependsOn ?? []),
    };
  }

  private chain(): Host[] {
    return [...(this.props.bastion?.chain() ?? []), this];
  }
}

/** @internal */
export function requireHost(checks: Checks, prop: string, host: Host | undefined): Host {
  return typeof host?._route === 'function' ? host : checks.refuse(prop, 'is not a Host', 'pass a `new Host(...)`');
}

function word(checks: Checks, prop: string, value: string, pattern: RegExp, remedy: string): string {
  const isValid = hasToken(checks.text(prop, value)) || (pattern.test(value) && !/^[^:]+:\d+$/.test(value));
  return isValid ? value : checks.refuse(prop, `is ${JSON.stringify(value)}`, remedy);
}

/** No message here may quote the value: it could be a key in the wrong prop. */
function checkPrivateKey(props: HostProps, checks: Checks): void {
  const prop = checks.oneOf(props, ['privateKey', 'privateKeyPath', 'privateKeyVariable'], true);
  if (!prop || hasToken(checks.text(prop, props[prop]))) return;
  const isKey = props[prop]!.includes('PRIVATE KEY-----');
  if (prop === 'privateKey' && !isKey)
    checks.refuse(prop, 'is not the text of a private key', 'give a file as privateKeyPath');
  if (prop !== 'privateKey' && isKey) checks.refuse(prop, 'is the text of a key', 'give it as privateKey');
}

function sshOptions({ sshOptions: options, bastion }: HostProps, checks: Checks): string[] {
  return checks.entries('sshOptions', options).map(([name, value]) => {
    if (!/^[A-Za-z]\w*$/.test(name) || /[\r\n]/.test(value)) {
      checks.refuse(
        'sshOptions',
        `has a bad entry ${JSON.stringify(name)}`,
        'give the name of an ssh_config option, and a value of one line',
      );
    }
    if (MANAGED_OPTIONS.test(name) || (bastion && /^ProxyCommand$/i.test(name))) {
      checks.refuse(
        'sshOptions',
        `sets ${name}, which the library sets itself`,
        'remove it, and use the prop of Host for it if there is one',
      );
    }
    return `${name} ${value}`;
  });
}
