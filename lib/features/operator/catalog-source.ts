import { Construct } from 'constructs';
import { Catalog } from './catalog';
import { requireOlm } from './require-olm';
import { Duration } from '../../core/duration';
import { hasToken, isOpaque } from '../../core/tokens';
import { Installable, InstallOptions } from '../../step/constructs/installable';
import { INamespace } from '../../step/constructs/namespace';

/** Props for `CatalogSource`. Give `image` or `address`. */
export interface CatalogSourceProps extends InstallOptions {
  /** Its namespace. Only that one sees it, unless it is OLM's global one: `olm`, or `openshift-marketplace` on OpenShift. */
  readonly namespace: INamespace;
  /** Its name. */
  readonly name: string;
  /**
   * The catalog's image, which OLM runs in a pod.
   * @default - `address` is given
   */
  readonly image?: string;
  /**
   * The "host:port" of a catalog server that runs already.
   * @default - `image` is given
   */
  readonly address?: string;
  /**
   * Secrets of that namespace for pulling the catalog and its bundles. The operators' own pods do not get them.
   * @default - none
   */
  readonly pullSecrets?: string[];
  /**
   * How often OLM looks for a newer image under the same tag.
   * @default - never
   */
  readonly pollInterval?: Duration;
  /**
   * Of catalogs that offer a dependency, the highest wins.
   * @default 0
   */
  readonly priority?: number;
  /**
   * Its name in a console.
   * @default - none
   */
  readonly displayName?: string;
  /**
   * Who publishes it, for a console.
   * @default - nobody
   */
  readonly publisher?: string;
  /**
   * The CatalogSource's `grpcPodConfig`, such as `{ securityContextConfig: 'restricted' }`.
   * @default - OLM's defaults
   */
  readonly grpcPodConfig?: any; // eslint-disable-line @typescript-eslint/no-explicit-any -- jsii's JSON type
}

/** A catalog of your own, for a mirror or an air gap. It is ready when OLM is connected to it. */
export class CatalogSource extends Installable {
  /** Give this to an `OperatorSubscription`, which then comes after the catalog. */
  public readonly catalog: Catalog;

  public constructor(scope: Construct, id: string, props: CatalogSourceProps) {
    super(scope, id);
    const checks = this._checks;
    const namespace = checks.given('namespace', props.namespace, 'NamespaceSetup');
    const cluster = this._clusterOf({ namespace });
    const name = checks.name('name', props.name, 'subdomain');
    const { image, address, pullSecrets, displayName, publisher, grpcPodConfig } = props;
    const origin = checks.oneOf(props, ['image', 'address'])!;
    checks.text(origin, props[origin]);
    checks.oneOf(props, ['address', 'pollInterval'], true);
    if (address !== undefined && !hasToken(address) && !/^[^/\s]+:\d+$/.test(address)) {
      checks.refuse(
        'address',
        `is ${JSON.stringify(address)}`,
        'give a host and a port, such as "catalog.mirror.svc:50051"',
      );
    }
    if (!isOpaque(pullSecrets))
      checks.list('pullSecrets', pullSecrets).forEach((it) => checks.name('pullSecrets', it, 'subdomain'));
    const interval = checks.seconds('pollInterval', props.pollInterval);

    const spec = {
      sourceType: 'grpc',
      image,
      address,
      secrets: pullSecrets,
      priority: checks.integer('priority', props.priority, -(2 ** 31), 2 ** 31 - 1),
      updateStrategy: interval === undefined ? undefined : { registryPoll: { interval: `${interval}s` } },
      displayName,
      publisher,
      grpcPodConfig,
    };
    const metadata = { name, namespace: namespace.name };
    const object = { apiVersion: 'operators.coreos.com/v1alpha1', kind: 'CatalogSource', metadata, spec };
    this._run(props, {
      cluster,
      namespace,
      records: true,
      actions: [requireOlm(object), this._apply(cluster, [object], 'name')],
    });
    this.catalog = Catalog._of(name, namespace.name, this);
  }
}
