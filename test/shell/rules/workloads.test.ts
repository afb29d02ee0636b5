import { condition, crashed, event, object, pod, replicaSetOf, table, up, waiting, workload } from './objects';
import { applied, Judge } from '../../support';

const pulling = waiting('ImagePullBackOff', 'Back-off pulling image "box:1": ErrImagePull: not found');
const DONE = { replicas: 1, updatedReplicas: 1, availableReplicas: 1 };

describe('Deployment', () => {
  const cluster = (status: object, current?: object, old?: object, spec = {}) => {
    const deployment = workload('Deployment', { replicas: 1, ...spec }, status);
    const [before, now] = [replicaSetOf(deployment, 1), replicaSetOf(deployment, 2)];
    return [
      deployment,
      before,
      now,
      ...(current ? [pod(current, { owner: now })] : []),
      ...(old ? [pod(old, { name: 'old', owner: before })] : []),
    ];
  };
  const overdue = {
    replicas: 1,
    updatedReplicas: 1,
    conditions: [condition('Progressing', 'False', 'ProgressDeadlineExceeded')],
  };
  table([
    ['rolled out', cluster(DONE, up), 'ready'],
    ['scaled to zero', cluster({}, undefined, undefined, { replicas: 0 }), 'ready'],
    [
      'good counters of an older generation',
      cluster({ ...DONE, observedGeneration: 0 }, up),
      'pending',
      /has not seen the change/,
    ],
    ['no status at all', [object('apps/v1', 'Deployment', { spec: { replicas: 0 } })], 'pending', /has not seen it/],
    ['good counters, but its pod has died since', cluster(DONE, crashed(1)), 'pending', /exited with code 3/],
    ['good counters, and no pod', cluster(DONE), 'pending'],
    ['an old replica is still there', cluster({ ...DONE, replicas: 2 }, up, up), 'pending', /1 old still there/],
    [
      'only the old revision is sick',
      cluster({ replicas: 2, updatedReplicas: 1 }, waiting('ContainerCreating'), pulling),
      'pending',
      /press-0 is starting/,
    ],
    [
      'the new revision is sick, and the old one serves',
      cluster({ ...DONE, replicas: 2 }, pulling, up),
      'suspect',
      /cannot pull image box:1: not found/,
    ],
    ['paused', cluster({}, undefined, undefined, { paused: true }), 'pending', /it is paused/],
    [
      'a quota',
      cluster({
        conditions: [condition('ReplicaFailure', 'True', 'FailedCreate', 'pods "x" is forbidden: exceeded quota: q')],
      }),
      'suspect',
      /exceeded quota[^]*raise the ResourceQuota/,
    ],
    [
      'an SCC',
      cluster({
        conditions: [
          condition(
            'ReplicaFailure',
            'True',
            'FailedCreate',
            'unable to validate against any security context constraint',
          ),
        ],
      }),
      'suspect',
      /runAsUser/,
    ],
    [
      'a progress deadline from before this wait',
      cluster(overdue, waiting('ContainerCreating')),
      'suspect',
      /ProgressDeadlineExceeded/,
    ],
    [
      'being deleted',
      cluster(DONE, up).map((it, i) =>
        i ? it : { ...it, metadata: { ...it.metadata, deletionTimestamp: Judge.time(0) } },
      ),
      'pending',
      /being deleted/,
    ],
  ]);

  test('a progress deadline that passes during the wait ends it, with the cause in the pods', () => {
    const before = cluster({ replicas: 1, updatedReplicas: 1 }, pulling);
    const judge = new Judge([applied(before[0])]);
    expect(judge.at(0, before).outcome).toBe('waiting');
    expect(judge.at(5, cluster(overdue, pulling))).toMatchObject({
      outcome: 'failed',
      finding: expect.stringMatching(/cannot pull[^]*progress deadline/),
    });
  });

  test('a copy from before our apply does not pass', () => {
    const objects = cluster(DONE, up);
    expect(new Judge([{ ...applied(objects[0]), generation: 2 }]).at(0, objects).outcome).toBe('waiting');
  });
});

describe('StatefulSet', () => {
  const cluster = (strategy: object, status: object, ...pods: [object, string][]) => {
    const set = workload(
      'StatefulSet',
      { replicas: 2, updateStrategy: strategy },
      { replicas: pods.length, updateRevision: 'new', ...status },
    );
    return [
      set,
      ...pods.map(([state, hash], i) =>
        pod(state, { name: `press-${i}`, owner: set, labels: { 'controller-revision-hash': hash } }),
      ),
    ];
  };
  const empty = cluster({}, {});
  const slow = cluster({}, { updatedReplicas: 1 }, [waiting('ContainerCreating'), 'new']);
  table([
    ['all updated and ready', cluster({}, { updatedReplicas: 2, readyReplicas: 2 }, [up, 'new'], [up, 'new']), 'ready'],
    [
      'ready, but half old',
      cluster({}, { updatedReplicas: 1, readyReplicas: 2 }, [up, 'old'], [up, 'new']),
      'pending',
      /1 of 2 replicas updated/,
    ],
    [
      'updated down to its partition',
      cluster({ rollingUpdate: { partition: 1 } }, { updatedReplicas: 1, readyReplicas: 2 }, [up, 'old'], [up, 'new']),
      'ready',
    ],
    [
      'not yet down to its partition',
      cluster({ rollingUpdate: { partition: 1 } }, { readyReplicas: 2 }, [up, 'old'], [up, 'old']),
      'pending',
    ],
    ['OnDelete, ready and old', cluster({ type: 'OnDelete' }, { readyReplicas: 2 }, [up, 'old'], [up, 'old']), 'ready'],
    [
      'OnDelete, not ready',
      cluster({ type: 'OnDelete' }, { readyReplicas: 1 }, [up, 'old'], [pulling, 'old']),
      'suspect',
    ],
    [
      'stuck behind a broken old pod',
      cluster({}, {}, [pulling, 'old']),
      'suspect',
      /old revision[^]*delete pod press-0/,
    ],
    [
      'cannot create pods',
      [
        ...empty,
        event(empty[0], 'FailedCreate', 'create Pod failed error: pods "press-0" is forbidden: exceeded quota'),
      ],
      'suspect',
      /exceeded quota/,
    ],
    [
      'could not create pods once',
      [...slow, event(slow[0], 'FailedCreate', 'exceeded quota', -5)],
      'pending',
      /is starting/,
    ],
  ]);
});

describe('DaemonSet', () => {
  const cluster = (type: string, status: object, state?: object, generation = '2') => {
    const set = workload('DaemonSet', { updateStrategy: { type } }, { desiredNumberScheduled: 1, ...status });
    return [set, ...(state ? [pod(state, { owner: set, labels: { 'pod-template-generation': generation } })] : [])];
  };
  table([
    ['updated and available', cluster('RollingUpdate', { updatedNumberScheduled: 1, numberAvailable: 1 }, up), 'ready'],
    ['no node matches', cluster('RollingUpdate', { desiredNumberScheduled: 0 }), 'ready'],
    ['available, but old', cluster('RollingUpdate', { numberAvailable: 1 }, up, '1'), 'pending', /0 of 1 pods updated/],
    ['only the old pod is sick', cluster('RollingUpdate', {}, pulling, '1'), 'pending'],
    ['OnDelete and old', cluster('OnDelete', { numberAvailable: 1 }, up, '1'), 'ready'],
    ['its pod is sick', cluster('RollingUpdate', { updatedNumberScheduled: 1 }, pulling), 'suspect', /cannot pull/],
  ]);
});

describe('ReplicaSet', () => {
  const cluster = (status: object, state: object) => {
    const set = workload('ReplicaSet', { replicas: 1 }, status);
    return [set, pod(state, { owner: set })];
  };
  table([
    ['available', cluster({ availableReplicas: 1 }, up), 'ready'],
    ['its pod is sick', cluster({}, pulling), 'suspect', /0 of 1 replicas available\n.*cannot pull/],
  ]);
});

describe('DeploymentConfig', () => {
  const cluster = (status: object, state: object, version = 2) => [
    workload('DeploymentConfig', { replicas: 1 }, { latestVersion: 2, ...status }, 'apps.openshift.io/v1'),
    pod(state, { labels: { deployment: `press-${version}` } }),
  ];
  table([
    ['rolled out', cluster(DONE, up), 'ready'],
    ['never rolled out', cluster({ latestVersion: 0 }, up), 'pending', /never been rolled out/],
    ['its pod is sick', cluster({ replicas: 1, updatedReplicas: 1 }, pulling), 'suspect', /cannot pull/],
    [
      'rolled back to the version before',
      cluster({ ...DONE, conditions: [condition('Progressing', 'False', 'ProgressDeadlineExceeded')] }, up, 1),
      'suspect',
      /ProgressDeadline/,
    ],
  ]);
});

describe('Job', () => {
  const job = (...conditions: object[]) => workload('Job', {}, { conditions }, 'batch/v1');
  const dead = pod(
    { state: { terminated: { exitCode: 4 } } },
    { owner: job(), spec: { restartPolicy: 'Never' }, status: { phase: 'Failed' } },
  );
  table([
    ['complete', [job(condition('Complete', 'True'))], 'ready'],
    ['running', [job(), pod(up, { owner: job(), probe: false })], 'pending', /has not finished/],
    ['suspended', [workload('Job', { suspend: true }, {}, 'batch/v1')], 'pending', /suspended/],
    ['retrying', [job(), dead], 'pending', /exited with code 4/],
    [
      'failed',
      [job(condition('Failed', 'True', 'BackoffLimitExceeded')), dead],
      'hopeless',
      /BackoffLimitExceeded.*exited with code 4/,
    ],
    ['its pod cannot start', [job(), pod(pulling, { owner: job() })], 'suspect', /cannot pull/],
  ]);
  table(
    [
      ['gone, with an event that it completed', [event(job(), 'Completed', 'Job completed')], 'ready'],
      [
        'gone, with an event that it failed',
        [event(job(), 'BackoffLimitExceeded', 'limit')],
        'hopeless',
        /failed .* and deleted itself/,
      ],
      ['gone without a trace', [], 'pending', /nothing says that it finished/],
    ],
    () => applied(job()),
  );

  test('stays ready when it deletes itself while another gate waits', () => {
    const judge = new Judge([
      applied(job()),
      { rule: 'exists', type: 'ConfigMap', namespace: 'orchard', name: 'press' },
    ]);
    expect(judge.at(0, [job(condition('Complete', 'True'))]).outcome).toBe('waiting');
    expect(judge.at(30, [object('v1', 'ConfigMap')]).outcome).toBe('ready');
  });
});
