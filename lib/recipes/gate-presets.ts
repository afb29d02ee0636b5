import { Gate, GateOptions, NamespacedGateOptions } from '../api';

/** Says which cluster of a Rancher server is meant. */
export interface RancherClusterOptions extends GateOptions {
  /** The id of an RKE1 cluster, such as "c-8x2kq", or the name of an RKE2 or K3s cluster. */
  readonly name: string;
  /**
   * The Fleet workspace of an RKE2 or K3s cluster, usually "fleet-default".
   * @default - it is an RKE1 cluster
   */
  readonly workspace?: string;
}

/** The gates for components that something else installs. Give them to any construct's `gates`. */
export class GatePresets {
  /** OpenShift 3's Service Catalog answers /healthz, runs, and is registered. Its namespace is "kube-service-catalog" unless given. */
  public static serviceCatalog(options: NamespacedGateOptions = {}): Gate[] {
    const placed = { ...options, namespace: options.namespace ?? 'kube-service-catalog' };
    return [
      ...apiServer(placed),
      Gate.rollout({ ...placed, kind: 'DaemonSet', name: 'controller-manager' }),
      Gate.rollout({ ...placed, kind: 'APIService', name: 'v1beta1.servicecatalog.k8s.io' }),
    ];
  }

  /**
   * The Template Service Broker answers /healthz, runs, and has been read by the Service Catalog. Its namespace is
   * "openshift-template-service-broker" unless given.
   */
  public static templateServiceBroker(options: NamespacedGateOptions = {}): Gate[] {
    const placed = { ...options, namespace: options.namespace ?? 'openshift-template-service-broker' };
    return [
      ...apiServer(placed),
      Gate.condition({
        ...placed,
        apiVersion: 'servicecatalog.k8s.io/v1beta1',
        kind: 'ClusterServiceBroker',
        name: 'template-service-broker',
        type: 'Ready',
        suspectOn: [{ type: 'Ready', status: 'False', reason: 'ErrorFetchingCatalog' }],
        failOn: [{ type: 'Failed' }],
      }),
    ];
  }

  /** A cluster that Rancher made has a Ready etcd, control plane and worker node. Use it on that cluster. */
  public static rancherNodes(options: GateOptions = {}): Gate[] {
    return [Gate.nodeRoles(['etcd', 'controlplane', 'worker'], options)];
  }

  /**
   * Rancher has provisioned a cluster, and calls it ready. Use it on the cluster that Rancher runs in: it works before
   * the new cluster has an API server, and quotes the roles that Rancher still waits for.
   */
  public static rancherCluster(options: RancherClusterOptions): Gate[] {
    const { workspace, ...rest } = options;
    const apiVersion = workspace === undefined ? 'management.cattle.io/v3' : 'provisioning.cattle.io/v1';
    return ['Provisioned', 'Ready'].map((type) =>
      Gate.condition({ ...rest, apiVersion, kind: 'Cluster', namespace: workspace, type }),
    );
  }

  private constructor() {}
}

/** The probe comes first, as its answer names the failed checks. A sick body holds "ok" too, so all of it must match. */
function apiServer(options: NamespacedGateOptions): Gate[] {
  return [
    Gate.service({
      ...options,
      name: 'apiserver',
      port: 443,
      https: true,
      path: '/healthz',
      status: 200,
      bodyEquals: 'ok',
    }),
    Gate.rollout({ ...options, kind: 'DaemonSet', name: 'apiserver' }),
  ];
}
