import { Construct } from 'constructs';
import type { Cluster } from '../cluster/cluster';
import { Installable } from '../installable';
import { ObjectReference } from '../kubernetes/reference';
import { Checks } from '../step/checks';
import { Action } from '../step/data';
import { Need } from '../step/step';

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
