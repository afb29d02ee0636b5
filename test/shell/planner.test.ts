import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { condition, crashed, event, pod, up, waiting, workload } from './rules/objects';
import { RUNTIME_SOURCE, runtimeFile } from '../../lib/step/runtime';
import { applied, AWKS, describeEach, Judge, tempFolder } from '../support';

const SET = { metadata: { name: 'press-r2', uid: 'set' } };
const WATCHES = ['watch Deployment.apps --field-selector=metadata.name=press', 'watch Pod.v1. --selector=app=press'];
const creating = waiting('ContainerCreating');
const unready = { ...up, ready: false };

function deployment(availableReplicas: number): any {
  const conditions = [condition('Progressing', 'True', 'ReplicaSetUpdated', 'ReplicaSet "press-r2" is progressing.')];
  return workload('Deployment', { replicas: 1 }, { replicas: 1, updatedReplicas: 1, availableReplicas, conditions });
}

const rollout = (state: any): any[] => [deployment(state.ready ? 1 : 0), pod(state, { owner: SET })];

describeEach(AWKS, ({ command: awk }) => {
  const judge = (options = {}) => new Judge([applied(deployment(0))], { awk, ...options });

  test('a rollout whose pod keeps moving costs two watches and nothing else', () => {
    const it = judge();
    for (const [second, state] of [
      [0, creating],
      [3, unready],
      [5, unready],
    ] as const)
      expect(it.at(second, rollout(state)).outcome).toBe('waiting');
    expect([it.at(6, rollout(up)).outcome, it.reads]).toEqual(['ready', WATCHES]);
  });

  test('a pod that stands still for 4 s has its events watched, and their cause printed', () => {
    const it = judge();
    const cluster = rollout(creating);
    cluster.push(event(cluster[1], 'FailedMount', 'secret "apples" not found'));
    it.at(0, cluster);
    expect([it.at(3, cluster).printed, it.reads]).toEqual(['', WATCHES]);
    expect(it.at(4, cluster).printed).toContain('cannot start: secret "apples" not found');
    expect(it.reads[2]).toMatch(/^watch Event/);
  });

  test('a pod that runs has its failing probe named after 3 s', () => {
    const it = judge();
    const cluster = rollout(unready);
    cluster.push(event(cluster[1], 'Unhealthy', 'Readiness probe failed: refused'));
    it.at(0, cluster);
    expect(it.at(3, cluster).printed).toContain('is not ready: Readiness probe failed: refused');
  });

  test('a finding keeps the last log while a newer one is on its way', () => {
    let fetched = 0;
    const it = judge({ task: () => ({ out: `crash ${++fetched}\n` }) });
    expect(it.at(0, rollout(crashed(1))).finding).toContain('| crash 1');
    const later = rollout(crashed(2)).map((object) => ({
      ...object,
      metadata: { ...object.metadata, resourceVersion: '9000' },
    }));
    expect(it.once(1, later).finding).toMatch(/2 restarts[^]*\| crash 1/);
    expect(it.once(1, later).finding).toContain('| crash 2');
  });

  test.each([
    ['a pod is missing', 4, [deployment(0)], {}],
    ['a watch is lost', 4, rollout(creating), { refuse: (type: string) => (type === 'Pod' ? 'EOF' : undefined) }],
    ['the watches have brought no verdict', 10, rollout(creating), {}],
  ])('when %s, the first snapshot comes at %d s', (_, second, cluster, options) => {
    const it = judge(options);
    it.at(0, cluster);
    it.at(second - 1, cluster);
    expect(it.reads).not.toContain('fetch');
    it.at(second, cluster);
    expect(it.reads).toContain('fetch');
  });
});

test('the watch on events leaves out none that a rule reads', () => {
  const it = new Judge([applied(deployment(0))]);
  for (const second of [0, 4]) it.at(second, rollout(creating));
  const skipped = [...it.reads[2].matchAll(/reason!=(\w+)/g)].map((match) => match[1]);
  const patterns = readdirSync(RUNTIME_SOURCE, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.awk'))
    .flatMap((name) => [...runtimeFile(name).matchAll(/last_event\(.*?, "([^"]*)"\)/g)])
    .map((match) => new RegExp(match[1]));
  expect(skipped).toContain('Scheduled');
  expect(patterns.length).toBeGreaterThan(5);
  expect(skipped.filter((reason) => patterns.some((pattern) => pattern.test(reason)))).toEqual([]);
});

test('a survey on a slow runner reads the pods before it gives a verdict', () => {
  const survey = tempFolder('survey');
  const it = new Judge([applied(deployment(1))], { plan: { survey } });
  const cluster = rollout(up);
  expect([0, 30, 60].map((second) => it.once(second, cluster).outcome)).toEqual(['waiting', 'waiting', 'ready']);
  expect(JSON.parse(readFileSync(join(survey, 'verdicts'), 'utf8')).state).toBe('healthy');
});

test('the pid of a watch that has ended is not among those to signal', () => {
  const GATE = tempFolder('gate');
  for (const [name, text] of Object.entries({ '1.pid': '101', '1.status': 'ended', '2.pid': '102' }))
    writeFileSync(join(GATE, name), `${text}\n`);
  const script = '. "$1"; forget_ended_watches; echo $WAIT_HELPERS';
  const env = { GATE, WAIT_TICKS: '100', PATH: process.env.PATH };
  const wait = join(RUNTIME_SOURCE, 'judge', 'wait.sh');
  expect(execFileSync('sh', ['-c', script, 'sh', wait], { env, encoding: 'utf8' })).toBe('100 102\n');
});
