import { Construct } from 'constructs';
import { Installable, Placement, StepOptions } from '../../step/constructs/installable';

/** Props for `HealthGate`. Gates that read no cluster need neither `namespace` nor `cluster`. */
export interface HealthGateProps extends Placement, StepOptions {}

/**
 * Waits for gates and changes nothing. What depends on it starts only once they have passed. It runs again whenever a
 * construct of this library that it depends on has run.
 */
export class HealthGate extends Installable {
  public constructor(scope: Construct, id: string, props: HealthGateProps) {
    super(scope, id);
    if (this._checks.list('gates', props.gates).length === 0)
      this._checks.refuse('gates', 'is empty, so it could never fail', 'give at least one');
    const cluster = (props.namespace ?? props.cluster) ? this._clusterOf(props) : undefined;
    this._run(props, { verb: 'gate', cluster, namespace: props.namespace, records: false, follows: true });
  }
}
