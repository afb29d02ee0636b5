/** CatalogSources: their pods, their connection state and the packages that they offer. */
import { apiPath, KubeObject } from '../api';
import { MANIFEST, objectOf, pathTo } from './kinds';
import { api, createIfAbsent, holds, referenceTo, setStatus } from './objects';
import { csvName, installModesOf, ORCHARD, Package, SERVE } from './orchard';
import { MANAGED, ORCHARD_ADDRESS, PACKAGES_ANNOTATION } from './switches';

export function isReady(catalog: KubeObject): boolean {
  return catalog.status?.connectionState?.lastObservedState === 'READY';
}

export function packagesOf(catalog: KubeObject): Package[] {
  const own = catalog.metadata.annotations?.[PACKAGES_ANNOTATION];
  return own ? JSON.parse(own) : ORCHARD;
}

/** An address answers if it is the orchard's. An image answers once its pod is ready. */
export async function syncCatalog(catalog: KubeObject): Promise<void> {
  const { name, namespace } = catalog.metadata;
  const { image, address = `${name}.${namespace}.svc:50051` } = catalog.spec;
  if (!image && !catalog.spec.address) {
    const message = `image and address unset: at least one must be set for sourcetype: ${catalog.spec.sourceType}`;
    return setStatus(catalog, { reason: 'SpecInvalidError', message });
  }
  const ready = image ? holds(await podOf(catalog), 'Ready') : address === ORCHARD_ADDRESS;
  await setStatus(catalog, { connectionState: { address, lastObservedState: ready ? 'READY' : 'TRANSIENT_FAILURE' } });
}

async function podOf(catalog: KubeObject): Promise<KubeObject | undefined> {
  const { name, namespace, generation } = catalog.metadata;
  const podName = `${name}-${generation}`;
  const pods = await api.list(`${apiPath('v1', 'pods', namespace)}?labelSelector=olm.catalogSource=${name}`);
  for (const pod of pods) if (pod.metadata.name !== podName) await api.delete(pod);
  const current = pods.find((pod) => pod.metadata.name === podName);
  if (current) return current;
  const readinessProbe = { tcpSocket: { port: 8080 }, periodSeconds: 1 };
  await createIfAbsent({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name: podName,
      namespace,
      labels: { 'olm.catalogSource': name, ...MANAGED },
      ownerReferences: [referenceTo(catalog)],
    },
    spec: {
      terminationGracePeriodSeconds: 0,
      imagePullSecrets: catalog.spec.secrets?.map((secret: string) => ({ name: secret })),
      containers: [
        { name: 'registry-server', image: catalog.spec.image, command: ['sh', '-c', SERVE], readinessProbe },
      ],
    },
  });
  return undefined;
}

/**
 * Writes what the package server would list in a namespace. That server can repeat a name and a CRD cannot, so of two
 * catalogs that offer a package only the first shows.
 */
export async function syncManifests(namespace: string, catalogs: KubeObject[]): Promise<void> {
  const wanted = new Map<string, KubeObject>();
  for (const catalog of catalogs.filter(isReady)) {
    for (const pkg of packagesOf(catalog))
      if (!wanted.has(pkg.name)) wanted.set(pkg.name, manifestOf(pkg, catalog, namespace));
  }
  for (const manifest of await api.list(pathTo(MANIFEST, namespace))) {
    const { name } = manifest.metadata;
    if (wanted.get(name)?.status.catalogSource === manifest.status.catalogSource) wanted.delete(name);
    else await api.delete(manifest);
  }
  await Promise.all([...wanted.values()].map(createIfAbsent));
}

function manifestOf(pkg: Package, catalog: KubeObject, namespace: string): KubeObject {
  const channels = Object.entries(pkg.channels).map(([name, versions]) => {
    const entries = versions.map((version) => ({ name: csvName(pkg, version), version })).reverse();
    const currentCSVDesc = { version: entries[0].version, installModes: installModesOf(pkg) };
    return { name, currentCSV: entries[0].name, currentCSVDesc, entries };
  });
  const { name: catalogSource, namespace: catalogSourceNamespace } = catalog.metadata;
  const labels = { 'catalog': catalogSource, 'catalog-namespace': catalogSourceNamespace };
  const status = {
    catalogSource,
    catalogSourceNamespace,
    packageName: pkg.name,
    defaultChannel: channels[0].name,
    channels,
  };
  return objectOf(MANIFEST, { name: pkg.name, namespace, labels }, { status });
}
