/** InstallPlans: making them, and carrying them out once approved. */
import { ApiError, KubeObject } from '../api';
import { objectOf, PLAN, SUBSCRIPTION } from './kinds';
import { api, condition, createIfAbsent, referenceTo, Scene, setStatus } from './objects';
import { bundleOf, csvName } from './orchard';
import { Choice } from './resolver';

export const GENERATED_BY = 'olm.generated-by';

/** One Manual Subscription makes the plan manual for all. Every Subscription of the namespace owns it. */
export async function createPlan({ namespace, subscriptions, plans }: Scene, choices: Choice[]): Promise<KubeObject> {
  const generation =
    1 +
    Math.max(
      0,
      ...subscriptions.map(({ status }) => status.installPlanGeneration ?? 0),
      ...plans.map(({ spec }) => spec.generation),
    );
  const manual = subscriptions.some(({ spec }) => spec.installPlanApproval === 'Manual');
  const clusterServiceVersionNames = choices.map(({ pkg, version }) => csvName(pkg, version)).sort();
  const spec = { approval: manual ? 'Manual' : 'Automatic', approved: !manual, clusterServiceVersionNames, generation };
  const metadata = { generateName: 'install-', namespace, ownerReferences: subscriptions.map(referenceTo) };
  const plan = await api.create(objectOf(PLAN, metadata, { spec }));
  await setStatus(plan, {
    phase: manual ? 'RequiresApproval' : 'Installing',
    plan: choices.flatMap(stepsOf),
    catalogSources: [...new Set(choices.map(({ catalog }) => catalog.metadata.name))],
  });
  return plan;
}

function stepsOf(choice: Choice): KubeObject[] {
  const { pkg, version, channel, catalog, replaces, subscription } = choice;
  const { name: source, namespace: sourceNamespace } = catalog.metadata;
  const objects = bundleOf(pkg, version, replaces);
  const resolving = csvName(pkg, version);
  if (!subscription) {
    const spec = {
      name: pkg.name,
      channel,
      source,
      sourceNamespace,
      startingCSV: resolving,
      installPlanApproval: 'Automatic',
    };
    objects.push(objectOf(SUBSCRIPTION, { name: [pkg.name, channel, source, sourceNamespace].join('-') }, { spec }));
  }
  return objects.map((object) => {
    const { apiVersion, kind } = object;
    const { name } = object.metadata;
    return {
      resolving,
      status: 'Unknown',
      resource: {
        group: apiVersion.split('/').at(-2) ?? '',
        version: apiVersion.split('/').at(-1),
        kind,
        name,
        sourceName: source,
        sourceNamespace,
        manifest: JSON.stringify(object),
      },
    };
  });
}

export async function syncPlans({ plans }: Scene): Promise<void> {
  for (const plan of plans) {
    if (plan.status?.phase === 'Installing') await carryOut(plan);
    else if (plan.status?.phase === 'RequiresApproval' && plan.spec.approved)
      await setStatus(plan, { ...plan.status, phase: 'Installing' });
  }
}

async function carryOut(plan: KubeObject): Promise<void> {
  const steps: KubeObject[] = plan.status.plan;
  try {
    for (const step of steps) await install(JSON.parse(step.resource.manifest), plan);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === 422)) throw error;
    const { message } = JSON.parse(error.body);
    const conditions = [condition('Installed', false, 'InstallComponentFailed', message)];
    return setStatus(plan, { ...plan.status, phase: 'Failed', message, conditions });
  }
  const done = steps.map((step) => ({ ...step, status: 'Created' }));
  await setStatus(plan, { ...plan.status, phase: 'Complete', plan: done, conditions: [condition('Installed', true)] });
}

async function install(object: KubeObject, plan: KubeObject): Promise<void> {
  if (object.kind !== 'CustomResourceDefinition') object.metadata.namespace = plan.metadata.namespace;
  if (object.kind === SUBSCRIPTION.kind) object.metadata.annotations = { [GENERATED_BY]: plan.metadata.name };
  if (object.apiVersion === SUBSCRIPTION.apiVersion) await createIfAbsent(object);
  else await api.apply(object, 'catalog');
}
