import { condition, pod, up, waiting, workload } from './objects';
import { AWKS, describeEach, Judge } from '../../support';

const FAILED = 'failed pre-install: job press failed: BackoffLimitExceeded';
const TIMED_OUT = 'failed pre-install: timed out waiting for the condition';

function hookJob(...conditions: object[]) {
  const job = workload('Job', {}, { conditions }, 'batch/v1');
  return { ...job, metadata: { ...job.metadata, annotations: { 'helm.sh/hook': 'pre-install' } } };
}

const owner = hookJob();
const dead = pod(
  { state: { terminated: { exitCode: 4 } } },
  { owner, spec: { restartPolicy: 'Never' }, status: { phase: 'Failed' } },
);

describeEach(AWKS, ({ command }) => {
  function watch() {
    const task = (name: string) => ({
      out: name === 'log' ? 'no such table\n' : 'v1\tConfigMap\t\tpress\t\t{}\nbatch/v1\tJob\t\tpress\t\t{}\n',
    });
    const judge = new Judge([{ rule: 'helm', label: 'installing release cellar', namespace: 'orchard', revision: 1 }], {
      awk: command,
      task,
    });
    judge.at(0, []);
    const end = (status: number, hookFailure = '') => {
      judge.write('helm.hook', hookFailure);
      judge.write('helm.status', `${status}\n`);
    };
    return { judge, end };
  }

  test('a quick run reads nothing, and a failure that is no hook is left to the action', () => {
    const { judge, end } = watch();
    end(1);
    expect(judge.at(1, []).outcome).toBe('ready');
    expect(judge.tasks).toEqual([]);
  });

  test("the last run's failed hook does not fail this one", () => {
    expect(watch().judge.at(200, [hookJob(condition('Failed', 'True')), dead])).toMatchObject({
      outcome: 'waiting',
      printed: '',
    });
  });

  test('a hook whose image cannot be pulled fails after the grace', () => {
    const { judge } = watch();
    const cluster = [owner, pod(waiting('ImagePullBackOff', 'no such image'), { owner })];
    expect(judge.at(4, cluster)).toMatchObject({
      outcome: 'waiting',
      printed: expect.stringContaining('pre-install hook Job press'),
    });
    expect(judge.at(130, cluster)).toMatchObject({
      outcome: 'failed',
      finding: expect.stringContaining('cannot pull'),
    });
  });

  test('a hook that outlasts Helm is named', () => {
    const { judge, end } = watch();
    end(1, TIMED_OUT);
    const { outcome, finding } = judge.at(4, [owner, pod(up, { owner, probe: false })]);
    expect(outcome).toBe('failed');
    expect(finding).toMatch(
      /hook Job press\ncause\tit has not finished\nhelp\traise timeout[^]*Helm says: failed pre-install: timed out/,
    );
  });

  test('a hook that the chart deletes on failure is explained by its last crash', () => {
    const { judge, end } = watch();
    expect(judge.at(4, [owner, dead]).outcome).toBe('waiting');
    end(1, FAILED);
    expect(judge.at(6, []).finding).toMatch(/hook Job press\ncause\t.*exited with code 4[^]*\| no such table/);
  });

  test("or else by Helm's words", () => {
    const { judge, end } = watch();
    end(1, FAILED);
    expect(judge.at(4, [])).toMatchObject({
      outcome: 'failed',
      finding: expect.stringContaining(`cause\t${FAILED}\nhelp\tcorrect the hook`),
    });
  });
});
