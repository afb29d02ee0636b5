/** Small objects for the rules' tables, and the runner of those tables. */
import { applied, Judge, JudgeOptions } from '../../support';

export function object(apiVersion: string, kind: string, rest: any = {}): any {
  const name = rest.metadata?.name ?? 'press';
  return {
    apiVersion,
    kind,
    ...rest,
    metadata: { name, namespace: 'orchard', uid: `${kind}-${name}`, generation: 1, ...rest.metadata },
  };
}

export const condition = (type: string, status: string, reason?: string, message?: string) => ({
  type,
  status,
  reason,
  message,
});

export function event(about: any, reason: string, message: string, second = 0): any {
  const involvedObject = { uid: about.metadata.uid };
  return object('v1', 'Event', {
    metadata: { name: `${about.metadata.name}.${reason}` },
    involvedObject,
    reason,
    message,
    lastTimestamp: Judge.time(second),
  });
}

export const up = { ready: true, restartCount: 0, state: { running: { startedAt: Judge.time(0) } } };
export const waiting = (reason: string, message?: string) => ({
  ready: false,
  restartCount: 0,
  state: { waiting: { reason, message } },
});
export const crashed = (restartCount: number, terminated: object = { exitCode: 3, reason: 'Error' }) => ({
  ...waiting('CrashLoopBackOff'),
  restartCount,
  lastState: { terminated },
});

/** A pod with one container in that state. It has a readiness probe unless `probe` is false. */
export function pod(state: any, { name = 'press-0', owner, labels, probe = true, spec, status }: any = {}): any {
  const ownerReferences = owner && [{ name: owner.metadata.name, uid: owner.metadata.uid }];
  return object('v1', 'Pod', {
    metadata: { name, labels: { app: 'press', ...labels }, ownerReferences, creationTimestamp: Judge.time(0) },
    spec: {
      restartPolicy: 'Always',
      containers: [{ name: 'main', image: 'box:1', readinessProbe: probe ? { periodSeconds: 1 } : undefined }],
      ...spec,
    },
    status: {
      phase: state?.state.running ? 'Running' : 'Pending',
      conditions: [condition('Ready', state?.ready ? 'True' : 'False')],
      containerStatuses: state && [{ name: 'main', ...state }],
      ...status,
    },
  });
}

export function workload(kind: string, spec: object, status: object, apiVersion = 'apps/v1'): any {
  const annotations = { 'deployment.kubernetes.io/revision': '2', 'deprecated.daemonset.template.generation': '2' };
  return object(apiVersion, kind, {
    metadata: { annotations },
    spec: { selector: { matchLabels: { app: 'press' } }, ...spec },
    status: { observedGeneration: 1, ...status },
  });
}

export function replicaSetOf(deployment: any, revision: number): any {
  const metadata = { name: `press-r${revision}`, annotations: { 'deployment.kubernetes.io/revision': `${revision}` } };
  return object('apps/v1', 'ReplicaSet', {
    metadata: { ...metadata, ownerReferences: [{ uid: deployment.metadata.uid }] },
  });
}

export type Verdict = 'ready' | 'pending' | 'suspect' | 'hopeless';

/** Watches a cluster that never changes for longer than the grace, and tells the verdict from when the wait ends. */
export function verdictOn(
  target: object,
  cluster: any[],
  options?: JudgeOptions,
): { verdict: Verdict; finding: string } {
  const judge = new Judge([target], options);
  for (const [second, verdict] of [
    [0, 'hopeless'],
    [4, 'hopeless'],
    [8, 'hopeless'],
    [140, 'suspect'],
  ] as const) {
    const { outcome, finding } = judge.at(second, cluster);
    if (outcome !== 'waiting') return { verdict: outcome === 'ready' ? 'ready' : verdict, finding };
    if (second === 140) return { verdict: 'pending', finding };
  }
  throw new Error('unreachable');
}

/** A row: its name, the applied object and the rest of the cluster, the verdict, and what the finding must say. */
export type Row = [string, any[], Verdict, RegExp?];

export function table(rows: Row[], targetOf: (first: any) => object = applied): void {
  test.each(rows.map(([name, cluster, verdict, says]) => ({ name, cluster, verdict, says })))(
    '$name: $verdict',
    ({ cluster, verdict, says }) => {
      expect(verdictOn(targetOf(cluster[0]), cluster)).toEqual({ verdict, finding: expect.stringMatching(says ?? '') });
    },
  );
}
