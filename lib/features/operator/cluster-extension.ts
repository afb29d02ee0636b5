import { Construct } from 'constructs';
import { ClusterCatalog } from './cluster-catalog';
import { requireOlm } from './require-olm';
import { hasToken } from '../../core/tokens';
import { Installable, InstallOptions } from '../../step/constructs/installable';
import { INamespace } from '../../step/constructs/namespace';

const COMPARISON = String.raw`(=|!=|>|<|>=|=>|<=|=<|~|~>|\^)?\s*v?(\d+|[xX*])(\.(\d+|[xX*])){0,2}(-[\w.-]+)?(\+[\w.-]+)?`;
const VERSION_RANGE = new RegExp(String.raw`^\s*${COMPARISON}((\s+|,\s*|\s*\|\|\s*)${COMPARISON})*\s*$`);

/** Props for `ClusterExtension`. */
export interface ClusterExtensionProps extends InstallOptions {
  /** The namespace that the operator runs in. It cannot be changed later. */
  readonly namespace: INamespace;
  /** The operator's package. */
  readonly packageName: string;
  /**
   * The ClusterExtension's name.
   * @default - the package's
   */
  readonly name?: string;
  /**
   * One version, such as "1.2.3", which is a pin; or a range to follow, such as ">=1.2, <2" or "~1.2".
   * @default - the newest
   */
  readonly version?: string;
  /**
   * The channels to take versions from.
   * @default - all
   */
  readonly channels?: string[];
  /**
   * A catalog of this stack to install from. The extension comes after it.
   * @default - `catalogName`, or else every catalog
   */
  readonly catalog?: ClusterCatalog;
  /**
   * The name of an existing catalog to install from, such as "openshift-redhat-operators".
   * @default - `catalog`, or else every catalog
   */
  readonly catalogName?: string;
  /**
   * The ServiceAccount, in that namespace, with which OLM installs. Required up to OLM v1.10, and ignored after.
   * @default - none
   */
  readonly serviceAccountName?: string;
  /**
   * Whether to allow changes of version that the catalog does not, downgrades among them.
   * @default false
   */
  readonly selfCertified?: boolean;
  /**
   * Whether OLM refuses an upgrade that changes a CRD unsafely.
   * @default true
   */
  readonly crdUpgradeSafety?: boolean;
}

/**
 * Installs an operator with OLM v1, and waits until it is installed and its pods are healthy.
 *
 * OLM v1 deletes an operator's CRDs, and so its custom resources, along with the extension.
 */
export class ClusterExtension extends Installable {
  public constructor(scope: Construct, id: string, props: ClusterExtensionProps) {
    super(scope, id);
    const checks = this._checks;
    const namespace = checks.given('namespace', props.namespace, 'NamespaceSetup');
    const cluster = this._clusterOf({ namespace });
    const packageName = checks.name('packageName', props.packageName, 'subdomain');
    const name = checks.name(props.name === undefined ? 'packageName' : 'name', props.name ?? packageName, 'label');
    const { version, channels, catalog, serviceAccountName } = props;
    if (version !== undefined && !hasToken(version) && (version.length > 64 || !VERSION_RANGE.test(version))) {
      checks.refuse(
        'version',
        `is ${JSON.stringify(version)}`,
        'give a version or a range of up to 64 characters, such as ">=1.2, <2"',
      );
    }
    checks.oneOf(props, ['catalog', 'catalogName'], true);
    if (catalog !== undefined && !(catalog instanceof ClusterCatalog)) {
      checks.refuse('catalog', 'is not a ClusterCatalog', 'give one, or name an existing one in catalogName');
    }
    const catalogName =
      props.catalogName === undefined ? catalog?.name : checks.name('catalogName', props.catalogName, 'label');

    const spec = {
      namespace: namespace.name,
      serviceAccount:
        serviceAccountName === undefined
          ? undefined
          : { name: checks.name('serviceAccountName', serviceAccountName, 'subdomain') },
      source: {
        sourceType: 'Catalog',
        catalog: {
          packageName,
          version,
          channels,
          selector: catalogName && { matchLabels: { 'olm.operatorframework.io/metadata.name': catalogName } },
          upgradeConstraintPolicy: props.selfCertified ? 'SelfCertified' : undefined,
        },
      },
      install:
        props.crdUpgradeSafety === false ? { preflight: { crdUpgradeSafety: { enforcement: 'None' } } } : undefined,
    };
    const object = { apiVersion: 'olm.operatorframework.io/v1', kind: 'ClusterExtension', metadata: { name }, spec };
    this._run(props, {
      cluster,
      namespace,
      records: true,
      actions: [requireOlm(object), this._apply(cluster, [object], 'name')],
      dependsOn: catalog && [catalog],
    });
  }
}
