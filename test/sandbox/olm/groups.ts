/** OperatorGroups: their target namespaces, and the install modes that those need. */
import { KubeObject } from '../api';
import { condition, Scene, setStatus, SOME_TIME } from './objects';

export async function syncGroups({ groups }: Scene): Promise<void> {
  const many = condition(
    'MultipleOperatorGroup',
    true,
    'MultipleOperatorGroupsFound',
    'Multiple OperatorGroup found in the same namespace',
  );
  for (const group of groups) {
    const conditions = groups.length > 1 ? [{ ...many, lastTransitionTime: SOME_TIME }] : undefined;
    await setStatus(group, { namespaces: targetsOf(group), conditions, lastUpdated: SOME_TIME });
  }
}

export function targetsOf(group: KubeObject): string[] {
  return group.spec?.targetNamespaces?.length ? group.spec.targetNamespaces : [''];
}

/** OLM's complaint when a CSV does not support a group's targets. */
export function unsupported(csv: KubeObject, targets: string[]): string | undefined {
  const lacks = (mode: string, what: string): string | undefined =>
    csv.spec.installModes.some((each: KubeObject) => each.type === mode && each.supported)
      ? undefined
      : `${mode} InstallModeType not supported, cannot configure to watch ${what}`;
  const own = targets.includes(csv.metadata.namespace) ? lacks('OwnNamespace', 'own namespace') : undefined;
  if (targets.length > 1) return lacks('MultiNamespace', `${targets.length} namespaces`) ?? own;
  if (targets[0] === '') return lacks('AllNamespaces', 'all namespaces');
  return targets[0] === csv.metadata.namespace ? own : lacks('SingleNamespace', 'one namespace');
}
