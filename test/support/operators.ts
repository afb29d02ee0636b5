/** OLM's objects for tests that run against the stand-in or against real OLM. */
import { TerraformStack } from 'cdktf';
import { api, createNamespace, noCluster } from './cluster';
import { Project } from './project';
import { Result } from './running';
import { seconds } from './stacks';
import {
  Catalog,
  Cluster,
  INamespace,
  NamespaceSetup,
  OperatorSubscription,
  OperatorSubscriptionProps,
} from '../../lib';
import { KubeObject } from '../sandbox/api';
import { eventually } from '../sandbox/eventually';
import { CATALOG, CSV, GROUP, Kind, objectOf, pathTo, SUBSCRIPTION } from '../sandbox/olm/kinds';
import { MANIFESTS_LABEL } from '../sandbox/olm/switches';

/** The limit for a test of several applies, in milliseconds. */
export const LONG = 900_000;

export const ORCHARD = Catalog.named('orchard', 'olm');

/** Why a test that steers the stand-in cannot run; undefined when it can. */
export const noStandIn =
  noCluster ?? (process.env.KUBE_INSTALL_REAL_OLM ? 'it needs the stand-in, and OLM is real' : undefined);

/** A new namespace in which PackageManifests can be listed. */
export async function namespaceWithManifests(prefix: string): Promise<string> {
  const name = await createNamespace(prefix);
  await api.patch(`/api/v1/namespaces/${name}`, { metadata: { labels: { [MANIFESTS_LABEL]: 'true' } } });
  await eventually(
    async () =>
      (await api.list(`/apis/packages.operators.coreos.com/v1/namespaces/${name}/packagemanifests`)).length > 0,
  );
  return name;
}

/** A Cluster with its inventory in `home`, and the way to name its existing namespaces. */
export function namespacesIn(stack: TerraformStack, home: string): (name: string) => INamespace {
  const cluster = new Cluster(stack, 'cluster', { inventoryNamespace: home });
  const known = new Map<string, INamespace>();
  return (name) => {
    if (!known.has(name)) known.set(name, NamespaceSetup.fromName(stack, `in-${name}`, { cluster, name }));
    return known.get(name)!;
  };
}

/** A subscription to `<fruit>-operator` of the orchard, with a deadline that ends before the test's own. */
export function operator(
  namespace: INamespace,
  fruit: string,
  props: Partial<OperatorSubscriptionProps> = {},
  id = fruit,
): OperatorSubscription {
  const defaults = { namespace, packageName: `${fruit}-operator`, catalog: ORCHARD, timeout: seconds(280) };
  return new OperatorSubscription(TerraformStack.of(namespace.cluster), id, { ...defaults, ...props });
}

/** Synthesizes a stack of one subscription. */
export function withOperator(
  project: Project,
  namespace: string,
  fruit: string,
  props: Partial<OperatorSubscriptionProps> = {},
): Project {
  project.synth((stack) => operator(namespacesIn(stack, namespace)(namespace), fruit, props));
  return project;
}

/** What the steps of the construct with that id printed. */
export function printedBy({ output }: Result, id: string): string {
  const prefix = new RegExp(`^\\w+\\.${id}_\\w+ \\(local-exec\\): ?`);
  return output
    .split('\n')
    .filter((line) => prefix.test(line))
    .map((line) => line.replace(prefix, ''))
    .join('\n');
}

/** The report of the construct with that id. */
export function reportBy(result: Result, id: string): string {
  const printed = printedBy(result, id);
  if (!printed.includes('  error: ')) throw new Error(`${id} did not fail:\n${printed || result.output}`);
  return printed.slice(printed.indexOf('  error: '));
}

/** The objects of a kind in a namespace, without copies of CSVs. */
export function olmObjects(kind: Kind, namespace: string): Promise<KubeObject[]> {
  return api.list(`${pathTo(kind, namespace)}?labelSelector=!olm.copiedFrom`);
}

export async function namesOf(kind: Kind, namespace: string): Promise<string[]> {
  return (await olmObjects(kind, namespace)).map(({ metadata }) => metadata.name).sort();
}

/** Someone else's OperatorGroup. */
export function createGroup(namespace: string, name: string, metadata: KubeObject = {}): Promise<KubeObject> {
  return api.create(objectOf(GROUP, { name, namespace, ...metadata }, { spec: { targetNamespaces: [namespace] } }));
}

/** Someone else's Subscription. */
export function createSubscription(
  namespace: string,
  fruit: string,
  spec: KubeObject = {},
  name = `${fruit}-operator`,
): Promise<KubeObject> {
  const source = {
    name: `${fruit}-operator`,
    channel: 'stable',
    source: ORCHARD.name,
    sourceNamespace: ORCHARD.namespace,
  };
  return api.create(objectOf(SUBSCRIPTION, { name, namespace }, { spec: { ...source, ...spec } }));
}

export function succeededCsv(namespace: string, name: string): Promise<KubeObject> {
  return eventually(async () => {
    const csv = await api.get(pathTo(CSV, namespace, name));
    return csv?.status?.phase === 'Succeeded' && csv;
  });
}

/** The address at which the orchard is served. */
export async function orchardAddress(): Promise<string> {
  return (await api.get(pathTo(CATALOG, ORCHARD.namespace, ORCHARD.name))).spec.address;
}
