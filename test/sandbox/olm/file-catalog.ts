/** Prints the orchard as a file-based catalog with inline bundles, for `opm serve` beside a real OLM. */
import { KubeObject } from '../api';
import { bundleOf, crdsOf, csvName, ORCHARD, Package } from './orchard';

function channelOf(pkg: Package, name: string, versions: string[]): KubeObject {
  const entries = versions.map((version, index) => ({
    name: csvName(pkg, version),
    replaces: index ? csvName(pkg, versions[index - 1]) : undefined,
    skipRange: pkg.skipping?.includes(name) && index === versions.length - 1 ? `<${version}` : undefined,
  }));
  return { schema: 'olm.channel', package: pkg.name, name, entries };
}

function bundleEntryOf(pkg: Package, version: string): KubeObject {
  const properties = [
    { type: 'olm.package', value: { packageName: pkg.name, version } },
    ...crdsOf(pkg).map(({ spec }) => ({
      type: 'olm.gvk',
      value: { group: spec.group, kind: spec.names.kind, version: spec.versions[0].name },
    })),
    ...(pkg.requires
      ? [{ type: 'olm.package.required', value: { packageName: pkg.requires, versionRange: '>=1.0.0' } }]
      : []),
    ...bundleOf(pkg, version).map((object) => ({
      type: 'olm.bundle.object',
      value: { data: Buffer.from(JSON.stringify(object)).toString('base64') },
    })),
  ];
  return { schema: 'olm.bundle', package: pkg.name, name: csvName(pkg, version), image: '', properties };
}

for (const pkg of ORCHARD) {
  const entries = [
    { schema: 'olm.package', name: pkg.name, defaultChannel: Object.keys(pkg.channels)[0] },
    ...Object.entries(pkg.channels).map(([name, versions]) => channelOf(pkg, name, versions)),
    ...[...new Set(Object.values(pkg.channels).flat())].map((version) => bundleEntryOf(pkg, version)),
  ];
  for (const entry of entries) console.log(JSON.stringify(entry));
}
