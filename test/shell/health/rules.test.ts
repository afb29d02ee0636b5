import { HealthRule, HealthTest, judgeHealth } from '../../../lib';

const crate = (status?: object, rest: object = {}) => ({
  apiVersion: 'cellar.fruit.example/v1',
  kind: 'Crate',
  metadata: { name: 'crate', namespace: 'orchard', generation: 2 },
  status,
  ...rest,
});
const conditions = (...list: [string, string, string?, object?][]) => ({
  conditions: list.map(([type, status, reason, more]) => ({ type, status, reason, ...more })),
});
const CRATES = { group: 'cellar.fruit.example', kind: 'Crate' };

/** One run of the judge for a whole table of [what, object, state, detail]. */
function judges(rows: [string, object, string, RegExp?][], healthRules?: HealthRule[]) {
  const found = judgeHealth(
    rows.map(([, object]) => object),
    { healthRules },
  );
  expect(found.map(({ state, detail }, index) => [rows[index][0], state, detail])).toEqual(
    rows.map(([what, , state, detail = /(?:)/]) => [what, state, expect.stringMatching(detail)]),
  );
}

test("a rule's lists are tried in order, after deletion and a stale status", () => {
  const phase = (...oneOf: string[]) => [{ path: 'status.phase', oneOf }];
  const rule = {
    ...CRATES,
    exempt: [{ path: 'spec.paused', oneOf: ['true'] }],
    failed: phase('Rotten'),
    degraded: [{ condition: 'Damp' }],
    progressing: phase('Filling'),
    healthy: [{ condition: 'Sealed' }],
    messagePaths: ['status.notes[*].text'],
  };
  const sealed = conditions(['Sealed', 'True']);
  const leaving = { metadata: { name: 'crate', deletionTimestamp: '2026-01-01T00:00:00Z' }, spec: { paused: true } };
  judges(
    [
      ['healthy', crate(sealed), 'healthy', /^$/],
      ['no status', crate(), 'progressing', /no controller has seen it/],
      ['an empty list', crate({ conditions: [] }), 'progressing', /no controller has seen it/],
      ['paused', crate({ phase: 'Rotten' }, { spec: { paused: true } }), 'unchecked', /spec.paused is "true"/],
      ['failed', crate({ ...sealed, phase: 'Rotten', notes: [{}, { text: 'mould' }] }), 'unhealthy', /Rotten": mould$/],
      ['degraded', crate(conditions(['Sealed', 'True'], ['Damp', 'True', 'Leak'])), 'unhealthy', /Damp is True: Leak/],
      ['progressing', crate({ ...sealed, phase: 'Filling' }), 'progressing', /Filling/],
      ['not yet', crate(conditions(['Sealed', 'False', 'NoLid'])), 'unhealthy', /Sealed is False: NoLid/],
      ['the last counts', crate(conditions(['Sealed', 'False'], ['Sealed', 'True'])), 'healthy'],
      ['stale', crate({ ...sealed, observedGeneration: 1 }), 'progressing', /has not seen the change/],
      ['a stale condition', crate(conditions(['Sealed', 'True', '', { observedGeneration: 1 }])), 'progressing'],
      [
        'sick before it is current',
        crate({ ...conditions(['Damp', 'True', '', { observedGeneration: 2 }]), observedGeneration: 1 }),
        'unhealthy',
        /Damp/,
      ],
      ['leaving', crate(sealed, leaving), 'unhealthy', /being deleted/],
    ],
    [rule],
  );
});

test('each kind of test holds of one object and not of another', () => {
  const lists = (...statuses: string[]) => ({ parents: statuses.map((it) => conditions(['Fed', it])) });
  const parents = { condition: 'Fed', path: 'status.parents[*].conditions' };
  const said = (message: string) => conditions(['Fed', 'True', 'Why', { message }]);
  const table: [HealthTest, object, object][] = [
    [{ condition: 'Fed', status: 'False' }, conditions(['Fed', 'False']), conditions(['Fed', 'Unknown'])],
    [{ condition: 'Fed', reasons: ['Full'] }, conditions(['Fed', 'True', 'Full']), conditions(['Fed', 'True', 'Half'])],
    [{ condition: 'Fed', contains: 'a.c' }, said('"a.c"'), said('abc')],
    [parents, lists('False', 'True'), lists('False')],
    [{ ...parents, every: true }, lists('True', 'True'), lists('True', 'False')],
    [{ ...parents, every: true }, lists('True'), { parents: [], other: 1 }],
    [{ path: 'status.url' }, { url: 'x' }, { url: '' }],
    [{ path: '.status.list[1]', oneOf: ['2', 'true'] }, { list: [0, true] }, { list: [2, 20] }],
    [
      { path: 'status.a', equalsPath: 'status.b' },
      { a: 'x', b: 'x' },
      { a: 'x', b: 'y' },
    ],
    [{ path: 'status.a', atLeastPath: 'status.b' }, { a: 10, b: 9 }, { b: 1 }],
    [{ path: 'status.error', negate: true }, { other: 1 }, { error: 'x' }],
    [{ path: 'status.a', also: [{ path: 'status.b' }] }, { a: 1, b: 1 }, { a: 1 }],
  ];
  const rules = table.map(([test], index) => ({ ...CRATES, kind: `Kind${index}`, healthy: [test] }));
  const objects = table.flatMap(([, ...statuses], index) => statuses.map((it) => crate(it, { kind: `Kind${index}` })));
  const passed = judgeHealth(objects, { healthRules: rules }).map(({ kind, state }) => [kind, state === 'healthy']);
  expect(passed).toEqual(rules.flatMap(({ kind }) => [true, false].map((outcome) => [kind, outcome])));
});

test("the user's closest rule stands, also over one in code or a built-in one", () => {
  const by = (group: string, kind: string, mark: string) => ({ group, kind, healthy: [{ path: `status.${mark}` }] });
  const of = (apiVersion: string, kind: string, mark: string) => crate({ [mark]: 'yes' }, { apiVersion, kind });
  judges(
    [
      ['the kind', of('cellar.fruit.example/v1', 'Crate', 'kind'), 'healthy'],
      ['its group', of('cellar.fruit.example/v1', 'Barrel', 'group'), 'healthy'],
      ['a suffix', of('deep.loft.fruit.example/v1', 'Barrel', 'suffix'), 'healthy'],
      ['no such suffix', of('grapefruit.example/v1', 'Barrel', 'suffix'), 'unchecked'],
      ['over code', of('apps/v1', 'Deployment', 'mine'), 'healthy'],
      ['over a built-in rule', of('cert-manager.io/v1', 'Issuer', 'mine'), 'healthy'],
      ['a kind with no status', of('v1', 'ConfigMap', 'other'), 'progressing'],
      ['statusless', crate(undefined, { kind: 'Label' }), 'healthy'],
    ],
    [
      by(CRATES.group, 'Crate', 'kind'),
      by(CRATES.group, '*', 'group'),
      by('*.fruit.example', '*', 'suffix'),
      by('apps', 'Deployment', 'mine'),
      by('cert-manager.io', 'Issuer', 'mine'),
      by('', 'ConfigMap', 'mine'),
      { ...CRATES, kind: 'Label', statusless: true },
    ],
  );
});

test('a kind with no rule is judged by convention, and is unchecked where that tells nothing', () => {
  const ready: [string, string] = ['Ready', 'True'];
  judges([
    ['ready', crate(conditions(ready, ['BackupReady', 'False'], ['Degraded', 'False'])), 'healthy'],
    ['not ready', crate(conditions(['Ready', 'False', 'NoLid'])), 'unhealthy', /Ready is False: NoLid/],
    ['ready and degraded', crate(conditions(ready, ['Degraded', 'True'])), 'unhealthy', /Degraded/],
    ['ready and out of sync', crate(conditions(ready, ['Synced', 'False'])), 'unhealthy', /Synced/],
    ['ready and upgrading', crate(conditions(ready, ['Upgrading', 'True'])), 'progressing'],
    ['has progressed', crate(conditions(ready, ['Progressing', 'True', 'NewReplicaSetAvailable'])), 'healthy'],
    ['a part', crate(conditions(['LidReady', 'True'], ['BaseReady', 'False'])), 'unhealthy', /BaseReady/],
    ['a part that is off', crate(conditions(['LidReady', 'True'], ['TlsReady', 'False', 'Disabled'])), 'healthy'],
    ['only a stage', crate(conditions(['Initialized', 'True'])), 'unchecked'],
    ['for each parent', crate({ ancestors: [conditions(['Accepted', 'False'])] }), 'unhealthy'],
    ['a failed phase', crate({ phase: 'Failed', message: 'mould' }), 'unhealthy', /"Failed": mould$/],
    ['in capitals', crate({ state: 'UPDATE_IN_PROGRESS' }), 'progressing'],
    ['negated', crate({ health: { status: 'NotReady' } }), 'unhealthy'],
    ['running', crate({ phase: 'Running' }), 'healthy'],
    ['running to an end', crate({ phase: 'Running' }, { kind: 'CrateBackup' }), 'progressing'],
    ['an old failure', crate({ phase: 'Ready', lastBackupStatus: 'Failed' }), 'healthy'],
    ['a flag', crate({ ready: false }), 'progressing'],
    ['an error', crate({ phase: 'Ready', errorMessage: 'mould' }), 'unhealthy', /mould/],
    ['too few', crate({ readyInstances: 1 }, { spec: { instances: 3 } }), 'progressing', /1 of 3/],
    ['a strange word', crate({ phase: 'Quince' }), 'unchecked'],
    ['only seen', crate({ observedGeneration: 2 }), 'unchecked'],
    ['no status', crate(), 'unchecked'],
  ]);
});

test("Kubernetes' own kinds are judged by their status alone", () => {
  const of = (apiVersion: string, kind: string, status?: object) => crate(status, { apiVersion, kind, spec: {} });
  const counts = (availableReplicas: number) => ({
    observedGeneration: 2,
    replicas: 1,
    updatedReplicas: 1,
    availableReplicas,
  });
  const late = conditions(['Progressing', 'False', 'ProgressDeadlineExceeded']);
  judges([
    ['a ConfigMap', of('v1', 'ConfigMap'), 'healthy'],
    ['rolled out', of('apps/v1', 'Deployment', counts(1)), 'healthy'],
    ['rolling', of('apps/v1', 'Deployment', counts(0)), 'progressing', /^0 of 1 replicas available$/],
    ['stuck', of('apps/v1', 'Deployment', { ...counts(0), ...late }), 'unhealthy', /ProgressDeadlineExceeded/],
    ['a Job that is done', of('batch/v1', 'Job', conditions(['Complete', 'True'])), 'healthy'],
    ['one that failed', of('batch/v1', 'Job', conditions(['Failed', 'True', 'Backoff'])), 'unhealthy', /Backoff/],
    ['one that runs', of('batch/v1', 'Job', { active: 1 }), 'progressing'],
    ['a bound claim', of('v1', 'PersistentVolumeClaim', { phase: 'Bound' }), 'healthy'],
  ]);
});
