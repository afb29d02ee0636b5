import type { StepHosts } from '../host/step-hosts';
import { Need } from '../step';
import { Target } from '../../contract/targets';
import { Checks } from '../../core/checks';

/** The construct that a gate is given to. */
export interface GateContext {
  readonly checks: Checks;
  readonly hasCluster: boolean;
  readonly namespace?: string;
  readonly hosts: StepHosts;
}

/** A gate as the runtime gets it. */
export interface BoundGate {
  readonly target: Target;
  readonly needs?: Need[];
}

/** Refuses a gate that reads a cluster where the construct has none. */
export function requireCluster({ checks, hasCluster }: GateContext): void {
  if (!hasCluster)
    checks.refuse('', 'reads a cluster, and this construct has none', 'give the construct a cluster or a namespace');
}

/** The namespace of a gate that needs one. */
export function namespaceFor(own: string | undefined, context: GateContext): string {
  requireCluster(context);
  const namespace =
    own ??
    context.namespace ??
    context.checks.refuse('namespace', 'is missing', 'give one to the gate, or to the construct');
  return context.checks.name('namespace', namespace, 'label');
}
