import { Construct } from 'constructs';
import { Action } from '../../contract/actions';
import { Checks } from '../../core/checks';
import type { Cluster } from '../../step/constructs/cluster';
import { Installable } from '../../step/constructs/installable';
import { ObjectReference } from '../../step/gate/reference';
import { Need } from '../../step/step';

/** What `restartOn` adds to a tool's step. */
export interface Restart {
  readonly before: Action[];
  readonly after: Action[];
  readonly needs: Need[];
  /** The earlier constructs that declare what is watched. */
  readonly dependsOn: Installable[];
}

export function restartOf(
  references: ObjectReference[] | undefined,
  cluster: Cluster,
  own: string | undefined,
  checks: Checks,
): Restart {
  const watched = checks.each('restartOn', references, ({ kind, name, namespace = own }, within) => {
    if (kind !== 'Secret' && kind !== 'ConfigMap')
      within.refuse('kind', `is ${JSON.stringify(kind)}`, 'give "Secret" or "ConfigMap"');
    return {
      kind,
      name: within.name('name', name, 'subdomain'),
      namespace: within.name('namespace', namespace, 'label'),
    };
  });
  const namespaces = [...new Set(watched.map(({ namespace }) => namespace))];
  const declarers = watched.map(({ kind, ...metadata }): Construct | undefined =>
    cluster._declarerOf({ apiVersion: 'v1', kind, metadata }),
  );
  return {
    before: namespaces.map((namespace) => ({ type: 'note_templates', namespace })),
    after: namespaces.map((namespace) => ({
      type: 'restart',
      namespace,
      watched: watched.filter((it) => it.namespace === namespace),
    })),
    needs: watched.length > 0 ? [{ command: 'sha256sum|shasum' }] : [],
    dependsOn: declarers.filter((declarer) => declarer instanceof Installable),
  };
}
