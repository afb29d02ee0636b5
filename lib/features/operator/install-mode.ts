import { Checks } from '../../core/checks';
import { isOpaque } from '../../core/tokens';

/**
 * An install mode as the runtime gets it.
 * @internal
 */
export interface BoundInstallMode {
  readonly type: 'AllNamespaces' | 'OwnNamespace' | 'Namespaces';
  readonly namespaces?: string[];
}

/** The namespaces that an operator watches. All operators of a namespace share one mode, that of its OperatorGroup. */
export class InstallMode {
  /** Every namespace. */
  public static readonly ALL_NAMESPACES = new InstallMode({ type: 'AllNamespaces' });
  /** The namespace that the operator runs in. */
  public static readonly OWN_NAMESPACE = new InstallMode({ type: 'OwnNamespace' });

  /** Some namespaces: OLM's SingleNamespace for one, and MultiNamespace for more. */
  public static namespaces(names: string[]): InstallMode {
    return new InstallMode({ type: 'Namespaces', namespaces: names });
  }

  private constructor(private readonly mode: BoundInstallMode) {}

  /**
   * Checks the mode, and gives equal modes an equal form.
   * @internal
   */
  public _bind(own: string, checks: Checks): BoundInstallMode {
    const { type, namespaces } = this.mode;
    if (type !== 'Namespaces' || isOpaque(namespaces)) return this.mode;
    const names = [
      ...new Set(checks.list('installMode', namespaces).map((name) => checks.name('installMode', name, 'label'))),
    ].sort();
    if (names.length === 0)
      checks.refuse('installMode', 'lists no namespace', 'list at least one, or use InstallMode.ALL_NAMESPACES');
    return names.length === 1 && names[0] === own ? { type: 'OwnNamespace' } : { type, namespaces: names };
  }
}
