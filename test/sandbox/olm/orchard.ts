/** The made-up packages of the catalog `olm/orchard`, and the manifests of their bundles. */
import { KubeObject } from '../api';
import { crdOf, CSV, objectOf } from './kinds';

export interface Package {
  readonly name: string;
  /** The versions of each channel, oldest first, each replacing the one before. The first channel is the default. */
  readonly channels: Record<string, string[]>;
  /** Channels whose newest version replaces every older one directly. */
  readonly skipping?: string[];
  /** The supported install modes. Default: all four. */
  readonly modes?: string[];
  /** The name of a package that this one needs. */
  readonly requires?: string;
  /** The operator's shell command. Default: it serves port 8080, which makes it ready. */
  readonly command?: string;
  /** The CRDs it owns. Default: one kind in `fruit.example`, named after the package. */
  readonly crds?: KubeObject[];
  /** More objects in the bundle. */
  readonly objects?: KubeObject[];
}

export const IMAGE = 'local.test/box:1';
export const SERVE = 'exec httpd -f -p 8080';
export const MODES = ['OwnNamespace', 'SingleNamespace', 'MultiNamespace', 'AllNamespaces'];

const ONE = { stable: ['1.0.0'] };
const ALL = ['AllNamespaces'];
const CRASH = 'echo "panic: the hedge is bare"; exit 1';

export const ORCHARD: Package[] = [
  // The packages of the recordings.
  { name: 'cider-operator', channels: { stable: ['1.0.0'], fast: ['1.0.0', '2.0.0'] } },
  { name: 'perry-operator', channels: { stable: ['1.0.0', '1.1.0'] } },
  { name: 'quince-operator', channels: ONE, modes: ALL },
  { name: 'medlar-operator', channels: ONE, requires: 'cider-operator' },
  { name: 'damson-operator', channels: ONE, requires: 'absent-operator' },
  { name: 'sloe-operator', channels: ONE, command: CRASH },
  // For pins.
  { name: 'pippin-operator', channels: { stable: ['1.0.0', '1.1.0', '1.2.0', '1.10.0'] } },
  { name: 'russet-operator', channels: { stable: ['1.0.0', '1.1.0', '1.2.0'] }, skipping: ['stable'] },
  // Its plan fails where an immutable ConfigMap of this name exists.
  {
    name: 'bullace-operator',
    channels: ONE,
    objects: [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'bullace-settings' }, data: { ripe: 'yes' } }],
  },
  // One test each may use these: it watches all namespaces with them, or deletes their CRD.
  { name: 'rowan-operator', channels: ONE, modes: ALL },
  { name: 'haw-operator', channels: ONE, modes: ALL },
  { name: 'elder-operator', channels: ONE },
  { name: 'mirabelle-operator', channels: ONE },
  // For OLM v1, which owns the CRDs that it installs.
  { name: 'loquat-operator', channels: { stable: ['1.0.0', '1.1.0', '2.0.0'] }, modes: ALL },
  { name: 'yuzu-operator', channels: ONE, modes: ALL, command: CRASH },
  { name: 'kumquat-operator', channels: ONE, modes: ['OwnNamespace'] },
];

export function csvName(pkg: Package, version: string): string {
  return `${pkg.name}.v${version}`;
}

export function installModesOf(pkg: Package): KubeObject[] {
  return MODES.map((type) => ({ type, supported: (pkg.modes ?? MODES).includes(type) }));
}

export function crdsOf(pkg: Package): KubeObject[] {
  const fruit = pkg.name.split('-')[0];
  const kind = fruit[0].toUpperCase() + fruit.slice(1);
  return pkg.crds ?? [crdOf({ apiVersion: 'fruit.example/v1', kind, plural: `${fruit}s` })];
}

export function deploymentSpecOf(pkg: Package, version: string): KubeObject {
  const labels = { app: pkg.name };
  const container = {
    name: 'manager',
    image: IMAGE,
    command: ['sh', '-c', pkg.command ?? SERVE],
    env: [{ name: 'VERSION', value: version }],
    readinessProbe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
  };
  return {
    replicas: 1,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { terminationGracePeriodSeconds: 0, containers: [container] } },
  };
}

/** The objects of one bundle, the CSV first. */
export function bundleOf(pkg: Package, version: string, replaces?: string): KubeObject[] {
  const crds = crdsOf(pkg);
  const owned = crds.map(({ metadata, spec }) => ({
    name: metadata.name,
    kind: spec.names.kind,
    version: spec.versions[0].name,
  }));
  const properties = [{ type: 'olm.package', value: { packageName: pkg.name, version } }];
  const annotations = { 'operatorframework.io/properties': JSON.stringify({ properties }) };
  const spec = {
    displayName: pkg.name,
    version,
    replaces,
    installModes: installModesOf(pkg),
    customresourcedefinitions: { owned },
    install: {
      strategy: 'deployment',
      spec: { deployments: [{ name: pkg.name, spec: deploymentSpecOf(pkg, version) }] },
    },
  };
  return [objectOf(CSV, { name: csvName(pkg, version), annotations }, { spec }), ...crds, ...(pkg.objects ?? [])];
}
