/** OLM v1: ClusterCatalogs and ClusterExtensions. As there, a fault that needs a person reads `Retrying` forever. */
import { gte, maxSatisfying } from 'semver';
import { apiPath, KubeObject } from '../api';
import { packagesOf } from './catalogs';
import { CLUSTER_CATALOG, EXTENSION, pathTo } from './kinds';
import { api, condition, holds, referenceTo, setStatus, SOME_TIME } from './objects';
import { crdsOf, csvName, deploymentSpecOf, IMAGE, MODES, Package } from './orchard';

class Retry extends Error {}

export async function syncExtensions(): Promise<void> {
  const catalogs = await api.list(pathTo(CLUSTER_CATALOG));
  for (const catalog of catalogs) await syncClusterCatalog(catalog);
  for (const extension of await api.list(pathTo(EXTENSION))) await syncExtension(extension, catalogs);
}

function report(object: KubeObject, conditions: KubeObject[], rest?: KubeObject): Promise<void> {
  return setStatus(object, {
    ...rest,
    conditions: conditions.map((each) => ({
      ...each,
      observedGeneration: object.metadata.generation,
      lastTransitionTime: SOME_TIME,
    })),
  });
}

/** Only the sandbox's own image can be pulled. */
function syncClusterCatalog(catalog: KubeObject): Promise<void> {
  const { ref } = catalog.spec.source.image;
  if (ref !== IMAGE) {
    const message = `source catalog content: error creating image source: reading manifest in ${ref}: manifest unknown`;
    return report(catalog, [condition('Progressing', true, 'Retrying', message)]);
  }
  return report(catalog, [
    condition('Progressing', true, 'Succeeded', 'Successfully unpacked and stored content from resolved source'),
    condition('Serving', true, 'Available', 'Serving desired content from resolved source'),
  ]);
}

async function syncExtension(extension: KubeObject, catalogs: KubeObject[]): Promise<void> {
  const installed = (bundle?: KubeObject): KubeObject =>
    bundle
      ? condition('Installed', true, 'Succeeded', `Installed bundle ${bundle.name} successfully`)
      : condition('Installed', false, 'Failed', 'No bundle installed');
  try {
    const [pkg, version] = resolve(extension, catalogs);
    const bundle = { name: csvName(pkg, version), version };
    if (extension.status?.install?.bundle.name !== bundle.name) await install(extension, pkg, version);
    await report(extension, [installed(bundle), condition('Progressing', true, 'Succeeded', 'Desired state reached')], {
      install: { bundle },
    });
  } catch (error) {
    if (!(error instanceof Retry)) throw error;
    const previous = extension.status?.install;
    await report(extension, [installed(previous?.bundle), condition('Progressing', true, 'Retrying', error.message)], {
      install: previous,
    });
  }
}

function resolve({ spec, status }: KubeObject, catalogs: KubeObject[]): [Package, string] {
  const { packageName, version: range, channels, selector, upgradeConstraintPolicy } = spec.source.catalog;
  const chosen = selector?.matchLabels?.['olm.operatorframework.io/metadata.name'];
  const pkg = catalogs
    .filter((catalog) => holds(catalog, 'Serving') && (!chosen || catalog.metadata.name === chosen))
    .flatMap(packagesOf)
    .find(({ name }) => name === packageName);
  const current = status?.install?.bundle.version;
  const versions = Object.entries(pkg?.channels ?? {})
    .flatMap(([name, each]) => (!channels || channels.includes(name) ? each : []))
    .filter((version) => !current || upgradeConstraintPolicy === 'SelfCertified' || gte(version, current));
  const version = maxSatisfying(versions, range?.replaceAll(',', ' ') ?? '*');
  if (pkg && version) return [pkg, version];
  const upgrading = current ? `error upgrading from currently installed version "${current}": ` : '';
  throw new Retry(
    `${upgrading}no bundles found for package "${packageName}"${range ? ` matching version "${range}"` : ''}`,
  );
}

async function install(extension: KubeObject, pkg: Package, version: string): Promise<void> {
  const { namespace, serviceAccount } = extension.spec;
  if (!(pkg.modes ?? MODES).includes('AllNamespaces')) {
    throw new Retry(
      `error for resolved bundle "${csvName(pkg, version)}": unsupported bundle: bundle does not support AllNamespaces install mode`,
    );
  }
  if (serviceAccount && !(await api.get(apiPath('v1', 'serviceaccounts', namespace, serviceAccount.name)))) {
    throw new Retry(`service account "${serviceAccount.name}" not found in namespace "${namespace}"`);
  }
  const labels = {
    'olm.operatorframework.io/owner-kind': extension.kind,
    'olm.operatorframework.io/owner-name': extension.metadata.name,
  };
  const deployment = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: pkg.name, namespace },
    spec: deploymentSpecOf(pkg, version),
  };
  for (const object of [...crdsOf(pkg), deployment]) {
    await api.apply(
      { ...object, metadata: { ...object.metadata, labels, ownerReferences: [referenceTo(extension)] } },
      'operator-controller',
    );
  }
}
