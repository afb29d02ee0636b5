/** The kinds that the stand-in serves, and minimal CRDs for them. They accept any field. */
import { apiPath, KubeObject } from '../api';

export interface Kind {
  readonly apiVersion: string;
  readonly kind: string;
  readonly plural: string;
  readonly clusterScoped?: boolean;
}

const V0 = 'operators.coreos.com/v1alpha1';
const V1 = 'olm.operatorframework.io/v1';

export const CATALOG: Kind = { apiVersion: V0, kind: 'CatalogSource', plural: 'catalogsources' };
export const GROUP: Kind = { apiVersion: 'operators.coreos.com/v1', kind: 'OperatorGroup', plural: 'operatorgroups' };
export const SUBSCRIPTION: Kind = { apiVersion: V0, kind: 'Subscription', plural: 'subscriptions' };
export const PLAN: Kind = { apiVersion: V0, kind: 'InstallPlan', plural: 'installplans' };
export const CSV: Kind = { apiVersion: V0, kind: 'ClusterServiceVersion', plural: 'clusterserviceversions' };
export const MANIFEST: Kind = {
  apiVersion: 'packages.operators.coreos.com/v1',
  kind: 'PackageManifest',
  plural: 'packagemanifests',
};
export const CLUSTER_CATALOG: Kind = {
  apiVersion: V1,
  kind: 'ClusterCatalog',
  plural: 'clustercatalogs',
  clusterScoped: true,
};
export const EXTENSION: Kind = {
  apiVersion: V1,
  kind: 'ClusterExtension',
  plural: 'clusterextensions',
  clusterScoped: true,
};

export const SERVED = [CATALOG, GROUP, SUBSCRIPTION, PLAN, CSV, MANIFEST, CLUSTER_CATALOG, EXTENSION];

export function pathTo(kind: Kind, namespace?: string, name?: string): string {
  return apiPath(kind.apiVersion, kind.plural, namespace, name);
}

export function objectOf(kind: Kind, metadata: KubeObject, rest: KubeObject = {}): KubeObject {
  return { apiVersion: kind.apiVersion, kind: kind.kind, metadata, ...rest };
}

export function crdOf(kind: Kind): KubeObject {
  const [group, version] = kind.apiVersion.split('/');
  const schema = { openAPIV3Schema: { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${kind.plural}.${group}` },
    spec: {
      group,
      scope: kind.clusterScoped ? 'Cluster' : 'Namespaced',
      names: { kind: kind.kind, plural: kind.plural, singular: kind.kind.toLowerCase() },
      // A PackageManifest is all status, and is written in one piece.
      versions: [
        { name: version, served: true, storage: true, schema, subresources: kind === MANIFEST ? {} : { status: {} } },
      ],
    },
  };
}
