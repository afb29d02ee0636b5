/** Subscriptions: their state, their conditions and the plans made for them. */
import { KubeObject } from '../api';
import { isReady } from './catalogs';
import { condition, named, Scene, setStatus, SOME_TIME } from './objects';
import { csvName } from './orchard';
import { createPlan, GENERATED_BY } from './plans';
import { resolve, Unresolved } from './resolver';
import { unpack } from './unpack';

const OF_RESOLUTION = ['ResolutionFailed', 'BundleUnpacking', 'BundleUnpackFailed'];

export async function syncSubscriptions(scene: Scene): Promise<void> {
  // Without exactly one group, nothing resolves and nothing says why.
  const resolves = scene.groups.length === 1;
  for (const subscription of scene.subscriptions) {
    const status = { ...subscription.status, ...(resolves && progressOf(subscription, scene)) };
    const kept = (status.conditions ?? []).filter((each: KubeObject) => OF_RESOLUTION.includes(each.type));
    const conditions = [catalogCondition(subscription, scene), ...planConditions(status, scene), ...kept];
    await setStatus(subscription, {
      ...status,
      catalogHealth: scene.catalogs.map(healthOf),
      conditions,
      lastUpdated: SOME_TIME,
    });
  }
  // Nor does it while every Subscription waits for a plan, so an edit then does nothing.
  const stuck = scene.subscriptions.every(({ status }) => status.installPlanRef && status.state === 'UpgradePending');
  if (resolves && !stuck) await resolveNamespace(scene);
}

/** `installedCSV` and `AtLatestKnown` say only that the CSV exists. */
function progressOf({ metadata, spec, status = {} }: KubeObject, scene: Scene): KubeObject {
  const origin = named(scene.plans, metadata.annotations?.[GENERATED_BY]);
  if (origin && !status.installPlanRef) return waitingFor(origin, spec.startingCSV);
  if (!status.currentCSV) return {};
  return named(scene.csvs, status.currentCSV)
    ? { state: 'AtLatestKnown', installedCSV: status.currentCSV }
    : { state: 'UpgradePending' };
}

function waitingFor(
  { apiVersion, kind, metadata: { name, namespace }, spec }: KubeObject,
  currentCSV: string,
): KubeObject {
  const installPlanRef = { apiVersion, kind, name, namespace };
  return { currentCSV, state: 'UpgradePending', installPlanRef, installPlanGeneration: spec.generation };
}

function healthOf(catalog: KubeObject): KubeObject {
  const {
    apiVersion,
    kind,
    metadata: { name, namespace },
  } = catalog;
  // As in OLM, a catalog with an address counts as healthy whether it answers or not.
  return {
    catalogSourceRef: { apiVersion, kind, name, namespace },
    healthy: !catalog.spec.image || isReady(catalog),
    lastUpdated: SOME_TIME,
  };
}

function catalogCondition({ spec }: KubeObject, { catalogs }: Scene): KubeObject {
  const health = catalogs.map(healthOf);
  const ours = health.find(
    ({ catalogSourceRef: ref }) => ref.name === spec.source && ref.namespace === spec.sourceNamespace,
  );
  const sick = (message: string): KubeObject =>
    condition('CatalogSourcesUnhealthy', true, 'UnhealthyCatalogSourceFound', message);
  if (!ours?.healthy)
    return sick(`targeted catalogsource ${spec.sourceNamespace}/${spec.source} ${ours ? 'unhealthy' : 'missing'}`);
  if (health.some(({ healthy }) => !healthy)) return sick('one or more visible catalogsources are unhealthy');
  return condition(
    'CatalogSourcesUnhealthy',
    false,
    'AllCatalogSourcesHealthy',
    'all available catalogsources are healthy',
  );
}

function planConditions(status: KubeObject, scene: Scene): KubeObject[] {
  if (!status.installPlanRef) return [];
  const plan = named(scene.plans, status.installPlanRef.name);
  if (!plan) return [condition('InstallPlanMissing', true, 'ReferencedInstallPlanNotFound')];
  const phase = plan.status?.phase ?? 'InstallPlanNotYetReconciled';
  if (phase === 'Failed') return [condition('InstallPlanFailed', true, 'InstallComponentFailed', plan.status.message)];
  if (phase !== 'Complete') return [condition('InstallPlanPending', true, phase)];
  // The condition comes back for a while after the plan is complete.
  const justDone = Date.now() - Date.parse(plan.metadata.creationTimestamp) < 5000 && status.state === 'AtLatestKnown';
  return justDone ? [condition('InstallPlanPending', true, 'Installing')] : [];
}

async function resolveNamespace(scene: Scene): Promise<void> {
  let choices;
  try {
    choices = resolve(scene);
  } catch (error) {
    if (!(error instanceof Unresolved)) throw error;
    return tellAll(scene, ['ResolutionFailed'], condition('ResolutionFailed', true, error.reason, error.message));
  }
  for (const choice of choices) {
    const holdUp = await unpack(choice, scene.groups[0]);
    // A retry leaves the earlier failure standing beside it.
    if (holdUp) return tellAll(scene, ['BundleUnpacking', holdUp.type], holdUp);
  }
  // The plan holds every pending change, but only a Subscription with news is pointed at it.
  const news = choices.filter(
    ({ pkg, version, subscription }) => subscription && subscription.status.currentCSV !== csvName(pkg, version),
  );
  if (news.length) {
    const plan = await createPlan(scene, choices);
    for (const { pkg, version, subscription } of news) {
      await setStatus(subscription!, { ...subscription!.status, ...waitingFor(plan, csvName(pkg, version)) });
    }
  }
  await tellAll(scene, OF_RESOLUTION);
}

/** Replaces conditions on every Subscription of the namespace, whichever of them is the cause. */
async function tellAll({ subscriptions }: Scene, replaced: string[], ...added: KubeObject[]): Promise<void> {
  for (const subscription of subscriptions) {
    const kept = subscription.status.conditions.filter((each: KubeObject) => !replaced.includes(each.type));
    const rank = (each: KubeObject): number => OF_RESOLUTION.indexOf(each.type);
    await setStatus(subscription, {
      ...subscription.status,
      conditions: [...kept, ...added].sort((a, b) => rank(a) - rank(b)),
    });
  }
}
