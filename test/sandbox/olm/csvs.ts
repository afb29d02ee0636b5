/** ClusterServiceVersions: their phases, and the Deployments that they run. */
import { createHash } from 'node:crypto';
import { apiPath, KubeObject } from '../api';
import { targetsOf, unsupported } from './groups';
import { api, holds, referenceTo, Scene, setStatus } from './objects';
import { MANAGED } from './switches';

const HASH = 'olm.deployment-spec-hash';

type Phase = [phase: string, reason: string, message: string];

/** Moves each CSV on by one phase. The change wakes the controller for the next. */
export async function syncCsvs(scene: Scene): Promise<void> {
  for (const csv of scene.csvs) {
    if (csv.status?.phase === 'Deleting') {
      await api.delete(csv);
      continue;
    }
    const requirementStatus = await requirementsOf(csv);
    const [phase, reason, message] = await nextPhase(
      csv,
      scene,
      requirementStatus.every(({ status }) => status === 'Present'),
    );
    await setStatus(csv, { phase, reason, message, requirementStatus });
  }
}

async function nextPhase(csv: KubeObject, scene: Scene, requirementsMet: boolean): Promise<Phase> {
  const { groups, csvs } = scene;
  if (groups.length === 0) return ['Failed', 'NoOperatorGroup', 'csv in namespace with no operatorgroups'];
  if (groups.length > 1) {
    return [
      'Failed',
      'TooManyOperatorGroups',
      "csv created in namespace with multiple operatorgroups, can't pick one automatically",
    ];
  }
  const complaint = unsupported(csv, targetsOf(groups[0]));
  if (complaint) return ['Failed', 'UnsupportedOperatorGroup', complaint];

  const heir = csvs.find(({ spec }) => spec.replaces === csv.metadata.name);
  if (heir?.status?.phase === 'Succeeded') {
    return [
      'Deleting',
      'Replaced',
      'has been replaced by a newer ClusterServiceVersion that has successfully installed.',
    ];
  }
  if (heir) return ['Replacing', 'BeingReplaced', `being replaced by csv: ${heir.metadata.name}`];

  const phase = csv.status?.phase;
  if (!phase || phase === 'Failed') return ['Pending', 'RequirementsUnknown', 'requirements not yet checked'];
  if (!requirementsMet) return ['Pending', 'RequirementsNotMet', "one or more requirements couldn't be found"];
  if (phase === 'Pending') return ['InstallReady', 'AllRequirementsMet', 'all requirements found, attempting install'];

  const wanted = deploymentsOf(csv, scene);
  if (phase === 'InstallReady') {
    for (const deployment of wanted) await api.apply(deployment, 'olm');
    return ['Installing', 'InstallSucceeded', 'waiting for install components to report healthy'];
  }
  for (const deployment of wanted) {
    const { name, labels } = deployment.metadata;
    const live = await api.get(deployment);
    if (live?.metadata.labels[HASH] !== labels[HASH])
      return ['Pending', 'NeedsReinstall', 'calculated deployment install is bad'];
    const reason = unavailable(live);
    if (!reason) continue;
    const message = `installing: waiting for deployment ${name} to become ready: ${reason}`;
    return phase === 'Succeeded'
      ? ['Failed', 'ComponentUnhealthy', message]
      : ['Installing', 'InstallWaiting', message];
  }
  return ['Succeeded', 'InstallSucceeded', 'install strategy completed with no errors'];
}

function unavailable(deployment: KubeObject): string | undefined {
  const {
    metadata: { name, generation },
    status,
  } = deployment;
  if (status.observedGeneration !== generation)
    return `waiting for spec update of deployment "${name}" to be observed...`;
  const outdated = (status.replicas ?? 0) - (status.updatedReplicas ?? 0);
  if (outdated > 0) return `deployment "${name}" waiting for ${outdated} outdated replica(s) to be terminated`;
  return holds(deployment, 'Available')
    ? undefined
    : `deployment "${name}" not available: Deployment does not have minimum availability.`;
}

function requirementsOf(csv: KubeObject): Promise<KubeObject[]> {
  return Promise.all(
    csv.spec.customresourcedefinitions.owned.map(async ({ name }: KubeObject) => {
      const present = holds(
        await api.get(apiPath('apiextensions.k8s.io/v1', 'customresourcedefinitions', undefined, name)),
        'Established',
      );
      return {
        group: 'apiextensions.k8s.io',
        version: 'v1',
        kind: 'CustomResourceDefinition',
        name,
        status: present ? 'Present' : 'NotPresent',
        message: present ? 'CRD is present and Established condition is true' : 'CRD is not present',
      };
    }),
  );
}

/** The CSV's Deployments, with the Subscription's config and the group's targets in them. */
function deploymentsOf(csv: KubeObject, { namespace, subscriptions, groups }: Scene): KubeObject[] {
  const owner = csv.metadata.name;
  const config = subscriptions.find(({ status }) => status?.installedCSV === owner)?.spec.config ?? {};
  const {
    env = [],
    envFrom,
    resources,
    volumeMounts,
    nodeSelector,
    tolerations,
    affinity,
    volumes,
    annotations,
  } = config;
  return structuredClone(csv.spec.install.spec.deployments).map(({ name, spec }: KubeObject) => {
    const { template } = spec;
    template.metadata.annotations = { ...annotations, 'olm.targetNamespaces': targetsOf(groups[0]).join(',') };
    Object.assign(template.spec, { nodeSelector, tolerations, affinity, volumes });
    for (const container of template.spec.containers) {
      const kept = container.env.filter((own: KubeObject) => !env.some((given: KubeObject) => given.name === own.name));
      Object.assign(container, { env: [...kept, ...env], envFrom, resources, volumeMounts });
    }
    const hash = createHash('sha1').update(JSON.stringify(spec)).digest('hex');
    const labels = {
      'olm.owner': owner,
      'olm.owner.kind': csv.kind,
      'olm.owner.namespace': namespace,
      [HASH]: hash,
      ...MANAGED,
    };
    return {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata: { name, namespace, labels, ownerReferences: [referenceTo(csv)] },
      spec,
    };
  });
}
