import { condition, object, pod, Row, table, up, verdictOn, waiting } from './objects';
import { Judge } from '../../support';

const gate = (target: object, rows: Row[]) => table(rows, () => ({ namespace: 'orchard', ...target }));
const crate = (status: object, name = 'press') =>
  object('fruit.example/v1', 'Crate', { metadata: { name, labels: { app: 'press' } }, status });
const CRATES = { type: 'Crate.fruit.example', selector: 'app=press' };

describe('exists', () =>
  gate({ rule: 'exists', ...CRATES }, [
    ['a match', [crate({})], 'ready'],
    ['no match', [], 'pending', /Crate with labels app=press\ncause\tnever appeared in namespace orchard/],
  ]));

describe('absent', () =>
  gate({ rule: 'absent', ...CRATES }, [
    ['no match', [], 'ready'],
    ['a match', [crate({})], 'pending', /still there/],
  ]));

describe('count', () =>
  gate({ rule: 'count', ...CRATES, atLeast: 2, atMost: 2 }, [
    ['too few', [crate({})], 'pending', /found 1, need at least 2 and at most 2/],
    ['enough', [crate({}), crate({}, 'b')], 'ready'],
    ['too many', [crate({}), crate({}, 'b'), crate({}, 'c')], 'pending', /found 3/],
  ]));

describe('rollout by selector', () =>
  gate({ rule: 'rollout', type: 'Pod', selector: 'app=press' }, [
    ['no match', [], 'pending', /never appeared/],
    ['one of two is sick', [pod(up), pod(waiting('InvalidImageName'), { name: 'press-1' })], 'hopeless', /press-1/],
    ['all are ready', [pod(up), pod(up, { name: 'press-1' })], 'ready'],
  ]));

describe('condition', () => {
  const done = condition('Running', 'True', 'Successful');
  const lists = { failOn: [{ type: 'Rotten' }], suspectOn: [{ type: 'Failure' }] };
  gate(
    { rule: 'condition', ...CRATES, condition: { type: 'Running', reason: 'Successful' }, ...lists, pods: 'app=press' },
    [
      ['it holds', [crate({ conditions: [done] })], 'ready'],
      ['no match', [], 'pending', /never appeared/],
      [
        'for one of two',
        [crate({ conditions: [done] }), crate({}, 'b')],
        'pending',
        /Crate b\ncause\tit has no condition Running yet/,
      ],
      [
        'with another reason',
        [crate({ conditions: [condition('Running', 'True', 'Running')] })],
        'pending',
        /Running is True \(Running\)/,
      ],
      [
        'for an older generation',
        [crate({ conditions: [{ ...done, observedGeneration: 0 }] })],
        'pending',
        /older generation/,
      ],
      [
        'beside one that means failure',
        [crate({ conditions: [done, condition('Rotten', 'True')] })],
        'hopeless',
        /Rotten is True/,
      ],
      [
        'beside one that may heal',
        [crate({ conditions: [condition('Failure', 'True')] })],
        'suspect',
        /Failure is True/,
      ],
      [
        'a pod that it causes is sick',
        [crate({}), pod(waiting('ErrImagePull', 'denied'))],
        'suspect',
        /cannot pull[^]*evidence\tit has no condition Running/,
      ],
    ],
  );

  test("quotes the errors in its operator's log", () => {
    const target = {
      rule: 'condition',
      namespace: 'orchard',
      ...CRATES,
      condition: { type: 'Running' },
      operator: { selector: 'app=press' },
    };
    const task = () => ({ out: `Reconciler error: x is undefined\n${'all is calm\n'.repeat(30)}` });
    expect(verdictOn(target, [crate({}), pod(up)], { task }).finding).toMatch(
      /log of press-0 has:\nevidence\t\| Reconciler error: x is undefined\n$/,
    );
  });
});

describe('field', () => {
  gate({ rule: 'field', ...CRATES, path: 'status.parts[0].phase', oneOf: ['Up', '3'], failOn: ['Down'] }, [
    ['a value that passes', [crate({ parts: [{ phase: 'Up' }] })], 'ready'],
    ['a number that passes', [crate({ parts: [{ phase: 3 }] })], 'ready'],
    ['a value that only looks like one', [crate({ parts: [{ phase: '3.0' }] })], 'pending', /is "3.0", not Up or 3/],
    ['no value', [crate({})], 'pending', /is not set/],
    ['a value that means failure', [crate({ parts: [{ phase: 'Down' }] })], 'hopeless', /is "Down"/],
  ]);
  gate({ rule: 'field', ...CRATES, path: 'status.host' }, [
    ['any value', [crate({ host: 'a' })], 'ready'],
    ['an empty value', [crate({ host: '' })], 'pending'],
    ['an empty list', [crate({ host: [] })], 'pending'],
  ]);
  gate({ rule: 'field', type: 'Secret', name: 'press', path: 'data.key', oneOf: ['b25l'] }, [
    [
      "a Secret's value is not shown",
      [object('v1', 'Secret', { data: { key: 'dHdv' } })],
      'pending',
      /cause\tdata.key has another value\n/,
    ],
  ]);
});

describe('nodeRoles', () => {
  const node = (role: string, status = 'True') =>
    object('v1', 'Node', {
      metadata: { name: role, namespace: undefined, labels: { [`node-role.kubernetes.io/${role}`]: '' } },
      status: { conditions: [condition('Ready', status)] },
    });
  gate({ rule: 'nodeRoles', roles: ['etcd', 'controlplane', 'worker'] }, [
    ['no nodes', [], 'pending', /missing roles: etcd, controlplane, worker/],
    [
      'one is not Ready',
      [node('etcd'), node('control-plane'), node('worker', 'False')],
      'pending',
      /missing roles: worker\n[^]*not Ready: worker/,
    ],
    ['all there', [node('etcd'), node('control-plane'), node('worker')], 'ready'],
  ]);
});

test.each([
  ['app=press', true],
  ['app==press', true],
  ['app=pres', false],
  ['app!=press', false],
  ['tier!=x', true],
  ['app', true],
  ['!app', false],
  ['!tier', true],
  ['app in (mill, press)', true],
  ['app notin (mill,press)', false],
  ['app in (mill),app', false],
  ['app, tier notin (x), !tier', true],
  ['app=', false],
])('the selector %s matches app=press: %s', (selector, matches) => {
  expect(new Judge([{ rule: 'exists', ...CRATES, namespace: 'orchard', selector }]).at(0, [crate({})]).outcome).toBe(
    matches ? 'ready' : 'waiting',
  );
});

describe('several targets', () => {
  const exists = { rule: 'exists', ...CRATES, namespace: 'orchard' };

  test('must all be ready at the same time', () => {
    const judge = new Judge([exists, { ...exists, type: 'Pod' }]);
    expect([[crate({})], [pod(up)], [crate({}), pod(up)]].map((cluster, i) => judge.at(i, cluster).outcome)).toEqual([
      'waiting',
      'waiting',
      'ready',
    ]);
  });

  test('a probe starts only when the targets before it are ready', () => {
    const judge = new Judge([exists, { rule: 'command' }]);
    expect([judge.at(0, []).outcome, judge.tasks.length]).toEqual(['waiting', 0]);
    expect([judge.at(1, [crate({})]).outcome, judge.tasks]).toEqual(['ready', ['command gates.1']]);
  });

  test("a gate's own timeout fails it, or only warns if it is optional", () => {
    const rounds = [false, true].map((optional) => {
      const judge = new Judge([{ ...exists, timeout: 30, optional }]);
      return [0, 29, 30].map((second) => judge.at(second, []));
    });
    expect(rounds.map((it) => it.map(({ outcome }) => outcome))).toEqual([
      ['waiting', 'waiting', 'failed'],
      ['waiting', 'waiting', 'ready'],
    ]);
    expect(rounds[1][2].printed).toContain(
      'warning: going on without the optional gate Crate with labels app=press: never appeared',
    );
  });

  test('a rule that the runtime lacks fails', () => {
    expect(new Judge([{ rule: 'astrology' }]).at(0, []).outcome).toBe('failed');
  });
});
