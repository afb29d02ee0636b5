/** Decides what to install in a namespace. All its Subscriptions resolve together, or none does. */
import { lt } from 'semver';
import { KubeObject } from '../api';
import { isReady, packagesOf } from './catalogs';
import { named, Scene } from './objects';
import { csvName, Package } from './orchard';

/** A bundle to install. One without a Subscription is a dependency. */
export interface Choice {
  readonly pkg: Package;
  readonly channel: string;
  readonly version: string;
  readonly catalog: KubeObject;
  readonly replaces?: string;
  readonly subscription?: KubeObject;
}

export class Unresolved extends Error {
  constructor(
    message: string,
    readonly reason = 'ConstraintsNotSatisfiable',
  ) {
    super(reason === 'ConstraintsNotSatisfiable' ? `constraints not satisfiable: ${message}` : message);
  }
}

export function resolve(scene: Scene): Choice[] {
  const down = scene.catalogs.find((catalog) => !isReady(catalog));
  if (down) {
    const { name, namespace } = down.metadata;
    const cause = 'failed to list bundles: rpc error: code = Unavailable desc = connection error: connection refused';
    throw new Unresolved(`error using catalogsource ${namespace}/${name}: ${cause}`, 'ErrorPreventedResolution');
  }
  const choices = scene.subscriptions.flatMap((subscription) => choose(scene, subscription) ?? []);
  return [...choices.flatMap((choice) => dependencyOf(scene, choice) ?? []), ...choices];
}

function choose(scene: Scene, subscription: KubeObject): Choice | undefined {
  const { source, sourceNamespace, name, startingCSV } = subscription.spec;
  const who = `subscription ${subscription.metadata.name}`;
  const none = (where: string): Unresolved =>
    new Unresolved(`no operators found ${where} referenced by ${who}, ${who} exists`);

  const catalog = scene.catalogs.find(
    ({ metadata }) => metadata.name === source && metadata.namespace === sourceNamespace,
  );
  if (!catalog) throw none(`from catalog ${source} in namespace ${sourceNamespace}`);
  const pkg = packagesOf(catalog).find((each) => each.name === name);
  if (!pkg) throw none(`in package ${name} in the catalog`);
  const channel: string = subscription.spec.channel || Object.keys(pkg.channels)[0];
  const versions = pkg.channels[channel];
  if (!versions) throw none(`in channel ${channel} of package ${name} in the catalog`);

  const installed = named(scene.csvs, subscription.status?.installedCSV);
  const version = installed
    ? successor(pkg, channel, installed.spec.version)
    : versions.filter((each) => !startingCSV || csvName(pkg, each) === startingCSV).pop();
  if (!installed && !version)
    throw none(`with name ${startingCSV} in channel ${channel} of package ${name} in the catalog`);

  // An orphan conflicts, and so for a moment does the old CSV of a healthy upgrade.
  const stray = scene.csvs.find((csv) => csv !== installed && csv.metadata.name.startsWith(`${name}.v`))?.metadata.name;
  if (stray) {
    const existing = `@existing/${scene.namespace}//`;
    const ours = installed
      ? existing + installed.metadata.name
      : `${source}/${sourceNamespace}/${channel}/${name}.v${version}`;
    throw new Unresolved(
      `${existing}${stray} and ${ours} originate from package ${name}, ` +
        `clusterserviceversion ${stray} exists and is not referenced by a subscription, ${who} exists, ${who} requires ${ours}`,
    );
  }
  return version ? { pkg, channel, version, catalog, replaces: installed?.metadata.name, subscription } : undefined;
}

function successor(pkg: Package, channel: string, installed: string): string | undefined {
  const versions = pkg.channels[channel];
  const head = versions[versions.length - 1];
  if (pkg.skipping?.includes(channel) && lt(installed, head)) return head;
  return versions.includes(installed) ? versions[versions.indexOf(installed) + 1] : undefined;
}

function dependencyOf(scene: Scene, { pkg, version, channel, catalog, subscription }: Choice): Choice | undefined {
  if (!pkg.requires || scene.subscriptions.some((each) => each.spec.name === pkg.requires)) return undefined;
  const needed = packagesOf(catalog).find((each) => each.name === pkg.requires);
  if (!needed) {
    const [bundle, who] = [csvName(pkg, version), `subscription ${subscription?.metadata.name}`];
    throw new Unresolved(
      `bundle ${bundle} requires an operator with package: ${pkg.requires} and with version in range: >=1.0.0, ` +
        `${who} exists, ${who} requires ${catalog.metadata.name}/${catalog.metadata.namespace}/${channel}/${bundle}`,
    );
  }
  const [defaultChannel, versions] = Object.entries(needed.channels)[0];
  return { pkg: needed, channel: defaultChannel, version: versions[versions.length - 1], catalog };
}
