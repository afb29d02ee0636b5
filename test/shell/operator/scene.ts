/** OLM's objects, cut down to what the rules read, and judges for them. */
import { Judge, JudgeOptions } from '../../support/judge';

export const NS = 'barn';

export function olm(kind: string, name: string, rest: any = {}): any {
  const metadata = { name, namespace: NS, uid: `uid-${name}`, ...rest.metadata };
  return {
    apiVersion: `operators.coreos.com/${kind === 'OperatorGroup' ? 'v1' : 'v1alpha1'}`,
    kind,
    ...rest,
    metadata,
  };
}

export const version = (fruit: string, number: string): string => `${fruit}-operator.v${number}`;
export const holds = (type: string, reason: string, message?: string): any => ({
  type,
  status: 'True',
  reason,
  message,
});
export const annotated = (annotations: Record<string, string>): any => ({
  annotations: Object.fromEntries(
    Object.entries(annotations).map(([key, value]) => [`cdktf-kube-install/${key}`, value]),
  ),
});

export function group(name = 'main', metadata = {}, targetNamespaces: string[] = [NS]): any {
  return olm('OperatorGroup', name, { metadata, spec: targetNamespaces.length ? { targetNamespaces } : {} });
}

export function subscription(fruit: string, status: any = {}, spec: any = {}, metadata: any = {}): any {
  const source = { name: `${fruit}-operator`, channel: 'stable', source: 'orchard', sourceNamespace: 'olm' };
  return olm('Subscription', `${fruit}-operator`, { metadata, spec: { ...source, ...spec }, status });
}

/** The status of a Subscription that has a CSV, and perhaps waits for the plan `next` to bring another. */
export function following(installedCSV: string | undefined, currentCSV = installedCSV, ...conditions: any[]): any {
  return { installedCSV, currentCSV, installPlanRef: { name: 'next' }, conditions };
}

export function csv(name: string, status: any = { phase: 'Succeeded' }, spec: any = {}, metadata: any = {}): any {
  return olm('ClusterServiceVersion', name, { metadata, spec, status });
}

export function installPlan(names: string[], status: any = { phase: 'RequiresApproval' }, name = 'next'): any {
  const approved = status.phase !== 'RequiresApproval';
  return olm('InstallPlan', name, { spec: { approved, clusterServiceVersionNames: names, generation: 1 }, status });
}

export const modes = (...types: string[]): any => ({ installModes: types.map((type) => ({ type, supported: true })) });

/** A judge of one rule for `cider-operator`, with the construct's props as leaves of the plan. */
export function operatorJudge(
  props: Record<string, string> = {},
  target: object = {},
  options: JudgeOptions = {},
): Judge {
  const all = { packageName: 'cider-operator', ...props };
  const leaves = Object.fromEntries(Object.entries(all).map(([key, value]) => [`actions.0.${key}`, value]));
  const plan = { 'cluster.installation': 'us', ...leaves };
  return new Judge([{ rule: 'operator', at: 'actions.0', namespace: NS, name: all.packageName, ...target }], {
    ...options,
    plan,
  });
}
