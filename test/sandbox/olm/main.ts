/**
 * A stand-in for OLM, which behaves as test/recordings/olm shows. It reads KUBECONFIG, installs its CRDs and the catalog
 * `olm/orchard`, prints `ready` and runs until it is killed. switches.ts lists how a test steers it.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError, apiPath, KubeObject } from '../api';
import { syncCatalog, syncManifests } from './catalogs';
import { syncCsvs } from './csvs';
import { syncExtensions } from './extensions';
import { syncGroups } from './groups';
import {
  CATALOG,
  CLUSTER_CATALOG,
  crdOf,
  CSV,
  EXTENSION,
  GROUP,
  objectOf,
  pathTo,
  PLAN,
  SERVED,
  SUBSCRIPTION,
} from './kinds';
import { api, createIfAbsent, holds, Scene } from './objects';
import { syncPlans } from './plans';
import { syncSubscriptions } from './subscriptions';
import { GLOBAL, MANIFESTS_LABEL, ORCHARD_ADDRESS } from './switches';

/** The key of the work that belongs to no namespace. */
const CLUSTER = '';
const PACE_MS = 100;
const RESYNC_MS = 5000;

const waiting = new Set<string>();
const running = new Set<string>();

/** Syncs a namespace soon, and never twice at once. */
function wake(namespace: string): void {
  waiting.add(namespace);
  if (!running.has(namespace)) void drain(namespace);
}

async function drain(namespace: string): Promise<void> {
  running.add(namespace);
  while (waiting.has(namespace)) {
    await sleep(PACE_MS);
    waiting.delete(namespace);
    await (namespace === CLUSTER ? syncExtensions() : syncNamespace(namespace)).catch((error) => {
      // The change that caused a conflict or an absence wakes the namespace again.
      if (!(error instanceof ApiError && [404, 409].includes(error.code))) console.error(`${namespace}: ${error}`);
    });
  }
  running.delete(namespace);
}

async function syncNamespace(namespace: string): Promise<void> {
  const object = await api.get(apiPath('v1', 'namespaces', undefined, namespace));
  if (!object || object.metadata.deletionTimestamp) return;
  const [allCatalogs, groups, subscriptions, plans, csvs] = await Promise.all(
    [pathTo(CATALOG), ...[GROUP, SUBSCRIPTION, PLAN, CSV].map((kind) => pathTo(kind, namespace))].map((path) =>
      api.list(path),
    ),
  );
  const catalogsIn = (name: string): KubeObject[] => allCatalogs.filter(({ metadata }) => metadata.namespace === name);
  const catalogs = [...new Set([namespace, GLOBAL])].flatMap(catalogsIn);
  const originals = csvs.filter(({ metadata }) => !metadata.labels?.['olm.copiedFrom']);
  const scene: Scene = { namespace, catalogs, groups, subscriptions, plans, csvs: originals };

  for (const catalog of catalogsIn(namespace)) await syncCatalog(catalog);
  if (object.metadata.labels?.[MANIFESTS_LABEL] === 'true') await syncManifests(namespace, catalogs);
  await syncGroups(scene);
  await syncSubscriptions(scene);
  await syncPlans(scene);
  await syncCsvs(scene);
}

async function install(): Promise<void> {
  await Promise.all(
    SERVED.map(crdOf).map(async (crd) => {
      await createIfAbsent(crd);
      while (!holds(await api.get(crd), 'Established')) await sleep(PACE_MS);
    }),
  );
  await api.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: GLOBAL } });
  await api.apply(
    objectOf(
      CATALOG,
      { name: 'orchard', namespace: GLOBAL },
      { spec: { sourceType: 'grpc', address: ORCHARD_ADDRESS } },
    ),
  );
  await syncNamespace(GLOBAL);
}

async function main(): Promise<void> {
  await install();
  const made = [apiPath('apps/v1', 'deployments'), apiPath('batch/v1', 'jobs'), apiPath('v1', 'pods')];
  const wakeOwner = (_: string, { metadata }: KubeObject): void => wake(metadata.namespace ?? CLUSTER);
  const own = [CATALOG, GROUP, SUBSCRIPTION, PLAN, CSV, CLUSTER_CATALOG, EXTENSION].map((kind) =>
    api.watch(pathTo(kind), wakeOwner),
  );
  const others = [
    ...made.map((path) => api.watch(`${path}?labelSelector=olm.managed=true`, wakeOwner)),
    api.watch(`${apiPath('v1', 'namespaces')}?labelSelector=${MANIFESTS_LABEL}`, (_, { metadata }) =>
      wake(metadata.name),
    ),
  ];
  await Promise.all([...own, ...others].map(({ synced }) => synced));
  // For what no watch shows: a CRD that is established, a ServiceAccount that appears, a failed request.
  setInterval(() => own.forEach(({ objects }) => objects.forEach((object) => wakeOwner('', object))), RESYNC_MS);
  console.log('ready');
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
