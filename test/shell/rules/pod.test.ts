import { condition, crashed, event, object, pod, replicaSetOf, table, up, waiting, workload } from './objects';
import { applied, Judge, JudgeOptions } from '../../support';

const unscheduled = (message: string) =>
  pod(undefined, { status: { conditions: [condition('PodScheduled', 'False', 'Unschedulable', message)] } });
const creating = pod(waiting('ContainerCreating'));
const pulling = waiting('ErrImagePull', 'pull access denied');
const restarted = (restartCount: number, second: number) => ({
  ...crashed(restartCount),
  ready: true,
  state: { running: { startedAt: Judge.time(second) } },
});

table([
  ['ready', [pod(up)], 'ready'],
  ['succeeded', [pod(undefined, { status: { phase: 'Succeeded' } })], 'ready'],
  [
    'evicted',
    [pod(undefined, { status: { phase: 'Failed', message: 'The node was low on memory' } })],
    'hopeless',
    /low on memory/,
  ],
  ['a readiness gate holds it', [pod(up, { status: { conditions: [condition('Ready', 'False')] } })], 'pending'],
  ['never pull', [pod(waiting('ErrImageNeverPull', 'not present'))], 'hopeless', /imagePullPolicy/],
  [
    'a missing ConfigMap',
    [pod(waiting('CreateContainerConfigError', 'configmap "c" not found'))],
    'suspect',
    /configmap "c" not found/,
  ],
  [
    'a missing volume Secret',
    [creating, event(creating, 'FailedMount', 'secret "tls" not found')],
    'suspect',
    /secret "tls" not found/,
  ],
  ['a slow volume', [creating, event(creating, 'FailedAttachVolume', 'Multi-Attach error')], 'pending', /Multi-Attach/],
  [
    'case 16: no node fits',
    [unscheduled('0/3 nodes are available: 3 Insufficient cpu.')],
    'pending',
    /Insufficient cpu/,
  ],
  [
    'an init container is sick',
    [
      pod(waiting('PodInitializing'), {
        spec: { initContainers: [{ name: 'seed', image: 'seed:1' }] },
        status: { initContainerStatuses: [{ name: 'seed', ...pulling }] },
      }),
    ],
    'suspect',
    /init container seed of pod press-0 cannot pull image seed:1/,
  ],
  [
    'case 17b: it is older than its pull secret',
    [
      pod(pulling),
      object('v1', 'ServiceAccount', { metadata: { name: 'default' }, imagePullSecrets: [{ name: 'cellar-login' }] }),
    ],
    'suspect',
    /cellar-login.*the pod must be recreated/,
  ],
]);

function replay(steps: [number, any][], options?: JudgeOptions) {
  const judge = new Judge([applied(pod(up))], options);
  const rounds = steps.map(([second, it]) => judge.at(second, [it]));
  return {
    judge,
    outcomes: rounds.map((it) => it.outcome),
    printed: rounds.map((it) => it.printed).join(''),
    finding: rounds.at(-1)!.finding,
  };
}

test('with no readiness probe it must stay up for 10 s, or for minUptime', () => {
  const bare = pod(up, { probe: false });
  expect(
    replay([
      [0, bare],
      [9, bare],
      [10, bare],
    ]).outcomes,
  ).toEqual(['waiting', 'waiting', 'ready']);
  expect(
    replay(
      [
        [0, bare],
        [2, bare],
      ],
      { plan: { minUptime: '2' } },
    ).outcomes,
  ).toEqual(['waiting', 'ready']);
  expect(replay([[500, bare]]).outcomes).toEqual(['ready']);
});

test('a crash loop is never ready in the moments that it runs, and fails only on a crash after the grace', () => {
  const { outcomes, printed, finding, judge } = replay(
    [
      [0, pod(crashed(0))],
      [10, pod(restarted(1, 10))],
      [15, pod(crashed(1))],
      [100, pod(crashed(2))],
      [200, pod(crashed(2))],
      [210, pod(restarted(3, 210))],
      [212, pod(crashed(3))],
    ],
    { task: () => ({ out: 'connecting\nno database\n' }) },
  );
  expect(outcomes).toEqual([...Array(6).fill('waiting'), 'failed']);
  expect(printed).toBe('  Pod press-0: container main of pod press-0 exited with code 3\n');
  expect(finding).toMatch(
    /3 restarts[^]*previous log of press-0 ends:\nevidence\t\| connecting\nevidence\t\| no database/,
  );
  expect(judge.tasks.at(-1)).toBe('log orchard press-0 main previous');
});

test('case 15: a crash loop that ends passes, even after the grace', () => {
  const healed = pod(restarted(4, 160));
  expect(
    replay([
      [0, pod(crashed(3))],
      [150, pod(crashed(3))],
      [160, healed],
      [170, healed],
    ]).outcomes,
  ).toEqual(['waiting', 'waiting', 'waiting', 'ready']);
});

test("case 16: the scheduler's message is printed when it changes, and the pod may still come", () => {
  const [few, more] = [unscheduled('0/1 nodes are available'), unscheduled('0/2 nodes are available')];
  const { outcomes, printed } = replay([
    [0, few],
    [20, few],
    [200, more],
    [245, pod(up)],
  ]);
  expect(outcomes).toEqual(['waiting', 'waiting', 'waiting', 'ready']);
  expect(printed.match(/0\/\d nodes/g)).toEqual(['0/1 nodes', '0/2 nodes']);
});

test('case 17a: a pull that heals passes, and its two reasons share one grace and one line', () => {
  const backOff = pod(waiting('ImagePullBackOff', 'Back-off pulling image "box:1"'));
  expect(
    replay([
      [0, pod(pulling)],
      [30, backOff],
      [60, pod(up)],
    ]).outcomes,
  ).toEqual(['waiting', 'waiting', 'ready']);
  const { outcomes, printed, finding } = replay([
    [0, pod(pulling)],
    [60, backOff],
    [100, pod(pulling)],
    [121, backOff],
  ]);
  expect([outcomes.at(-1), printed.trim().split('\n').length]).toEqual(['failed', 1]);
  expect(finding).toContain('pull access denied');
});

test('a new kind of fault gets a grace of its own', () => {
  const config = pod(waiting('CreateContainerConfigError', 'secret "s" not found'));
  expect(
    replay([
      [0, pod(pulling)],
      [100, config],
      [200, config],
      [221, config],
    ]).outcomes,
  ).toEqual(['waiting', 'waiting', 'waiting', 'failed']);
});

test('logs are left out when quoteLogs is off, and a refusal to read them is said', () => {
  expect(replay([[0, pod(crashed(1))]], { plan: { quoteLogs: 'false' } }).judge.tasks).toEqual([]);
  const task = () => ({
    status: 1,
    err: 'Error from server (Forbidden): pods "press-0" is forbidden: cannot get resource "pods/log"',
  });
  expect(replay([[0, pod(crashed(1))]], { task }).finding).toContain('this user may not read pod logs in orchard');
});

describe('what cannot be read', () => {
  const deployment = (availableReplicas: number) =>
    workload(
      'Deployment',
      { template: { spec: { containers: [{ readinessProbe: { periodSeconds: 1 } }] } } },
      {
        replicas: 1,
        updatedReplicas: 1,
        availableReplicas,
        conditions: [condition('Progressing', 'True', 'x', 'ReplicaSet "press-r2" is progressing.')],
      },
    );
  const healthy = [deployment(1), pod(up, { owner: replicaSetOf(deployment(1), 2) })];
  const forbidden = (type: string) => `Error from server (Forbidden): ${type} is forbidden: User "u" cannot list it`;

  test('hidden pods and events are said, and the gate goes on', () => {
    const judge = new Judge([applied(deployment(0))], {
      refuse: (type) => (['Pod', 'Event'].includes(type) ? forbidden(type) : undefined),
    });
    judge.at(0, [deployment(0)]);
    expect(judge.at(4, [deployment(0)])).toMatchObject({
      outcome: 'waiting',
      printed: expect.stringContaining('may not list pods in orchard'),
    });
    expect(judge.at(300, [deployment(0)])).toMatchObject({
      outcome: 'waiting',
      finding: expect.stringContaining('may not list pods'),
    });
    expect(judge.at(301, healthy).outcome).toBe('ready');
  });

  test.each([
    ['a 403 on our own object', forbidden('deployments'), ['waiting', 'waiting', 'failed'], /is forbidden/],
    [
      'a 401',
      'error: You must be logged in to the server (Unauthorized)',
      ['waiting', 'waiting', 'waiting', 'failed'],
      /authentication failed/,
    ],
    [
      'a 429',
      'Error from server (TooManyRequests): the server has received too many requests',
      Array(4).fill('waiting'),
      /too many requests/,
    ],
    [
      'an outage',
      'The connection to the server 127.0.0.1:1 was refused - did you specify the right host or port?',
      Array(4).fill('waiting'),
      /refused/,
    ],
  ])('%s is neither ready nor absent', (_, error, outcomes, says) => {
    for (const target of [
      applied(healthy[0]),
      { rule: 'absent', type: 'Deployment.apps', namespace: 'orchard', name: 'other' },
    ]) {
      const judge = new Judge([target], { refuse: () => error });
      const rounds = [0, 'applied' in target ? 4 : 1, 8, 200]
        .slice(0, outcomes.length)
        .map((second) => judge.at(second, healthy));
      expect(rounds.map((it) => it.outcome)).toEqual(outcomes);
      expect(rounds.at(-1)!.finding).toMatch(says);
    }
  });

  test('an outage does not erase the cause that was known', () => {
    let error: string | undefined = undefined;
    const judge = new Judge([applied(pod(up))], { refuse: () => error });
    judge.at(0, [pod(pulling)]);
    error = 'Unable to connect to the server: EOF';
    expect(judge.at(5, []).finding).toMatch(/cause\tUnable to connect[^]*before that: .*cannot pull image/);
  });

  test('a 403 from a server that has just come back is not final', () => {
    let error: string | undefined = 'Unable to connect to the server: EOF';
    const judge = new Judge([applied(healthy[0])], { refuse: () => error });
    [0, 4].forEach((second) => judge.at(second, healthy));
    error = forbidden('deployments');
    expect([8, 12, 16].map((second) => judge.at(second, healthy).outcome)).toEqual(['waiting', 'waiting', 'waiting']);
    error = undefined;
    expect(judge.at(45, healthy).outcome).toBe('ready');
  });
});
