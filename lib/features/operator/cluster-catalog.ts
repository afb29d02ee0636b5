import { Fn, Op, Token } from 'cdktf';
import { Construct } from 'constructs';
import { requireOlm } from './require-olm';
import { Checks } from '../../core/checks';
import { Duration } from '../../core/duration';
import { hasToken } from '../../core/tokens';
import { Cluster } from '../../step/constructs/cluster';
import { Installable, InstallOptions } from '../../step/constructs/installable';

/** Props for `ClusterCatalog`. */
export interface ClusterCatalogProps extends InstallOptions {
  /** The cluster to add it to. */
  readonly cluster: Cluster;
  /** Its name. */
  readonly name: string;
  /** The catalog's image, with a registry and a tag or digest. OLM v1 pulls it with the cluster's own pull secret. */
  readonly image: string;
  /**
   * How often OLM looks for a newer image under the same tag, in whole minutes.
   * @default - never
   */
  readonly pollInterval?: Duration;
  /**
   * Of catalogs that offer a package, the highest wins.
   * @default 0
   */
  readonly priority?: number;
}

/** A catalog for OLM v1. It is ready when its content is served. */
export class ClusterCatalog extends Installable {
  /** Its name. */
  public readonly name: string;

  public constructor(scope: Construct, id: string, props: ClusterCatalogProps) {
    super(scope, id);
    const checks = this._checks;
    const cluster = this._clusterOf({ cluster: checks.given('cluster', props.cluster, 'Cluster') });
    this.name = checks.name('name', props.name, 'label');
    const ref = checks.text('image', props.image);
    if (!hasToken(ref) && !/\/[^/]+:[^/]+$/.test(ref)) {
      checks.refuse(
        'image',
        `is ${JSON.stringify(ref)}`,
        'give a registry and a tag or digest, such as "mirror.example/catalog:v4"',
      );
    }
    const spec = {
      source: { type: 'Image', image: { ref, pollIntervalMinutes: pollMinutesOf(props, checks) } },
      priority: checks.integer('priority', props.priority, -(2 ** 31), 2 ** 31 - 1),
    };
    const object = {
      apiVersion: 'olm.operatorframework.io/v1',
      kind: 'ClusterCatalog',
      metadata: { name: this.name },
      spec,
    };
    this._run(props, { cluster, records: true, actions: [requireOlm(object), this._apply(cluster, [object], 'name')] });
  }
}

function pollMinutesOf({ image, pollInterval }: ClusterCatalogProps, checks: Checks): number | undefined {
  const seconds = checks.seconds('pollInterval', pollInterval);
  if (seconds === undefined) return undefined;
  if (image.includes('@'))
    checks.refuse('pollInterval', 'is given for an image with a digest', 'drop it, or use a tag');
  if (Token.isUnresolved(seconds)) return Fn.ceil(Token.asNumber(Op.div(seconds, 60)));
  if (seconds % 60 !== 0) checks.refuse('pollInterval', `is ${seconds} seconds`, 'give whole minutes');
  return seconds / 60;
}
