import { Hop } from '../../contract/header';
import { Checks } from '../../core/checks';
import { hasToken } from '../../core/tokens';

const KNOWN_HOSTS = '~/.ssh/known_hosts';

/** How a host proves that it is the right one. ssh never asks. */
export class HostKey {
  /** It must have one of these public keys, each as in a .pub file: "ssh-ed25519 AAAA...". */
  public static pinned(...publicKeys: string[]): HostKey {
    return new HostKey('pinned', undefined, publicKeys);
  }

  /** Its key must be in a known_hosts file, by default ~/.ssh/known_hosts. The file is only read. */
  public static knownHosts(path?: string): HostKey {
    return new HostKey('yes', path ?? KNOWN_HOSTS);
  }

  /** Its key is trusted the first time and added to a known_hosts file, by default ~/.ssh/known_hosts. A change is refused. */
  public static acceptNew(path?: string): HostKey {
    return new HostKey('accept-new', path ?? KNOWN_HOSTS);
  }

  /** Any key is accepted, so whoever can intercept the connection gets the script and its secrets. */
  public static unchecked(): HostKey {
    return new HostKey('unchecked');
  }

  private constructor(
    private readonly policy: string,
    private readonly path?: string,
    private readonly keys?: string[],
  ) {}

  /** @internal */
  public _render(checks: Checks): Hop['hostKey'] {
    if (this.path !== undefined) checks.text('hostKey', this.path);
    const isKey = (key: string): boolean =>
      typeof key === 'string' && (hasToken(key) || /^\s*(ssh|ecdsa|sk)-\S+ AAAA/.test(key));
    if (this.keys && (this.keys.length === 0 || !this.keys.every(isKey))) {
      checks.refuse(
        'hostKey',
        'pins something that is not a public key',
        'give the line of a .pub file, such as "ssh-ed25519 AAAA..."',
      );
    }
    return { policy: this.policy, path: this.path, keys: this.keys };
  }
}
