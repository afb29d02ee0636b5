import { TerraformVariable } from 'cdktf';
import { HealthGate, Gate } from '../../lib';
import { run } from '../../lib/cli/commands';
import { clusterTest, configMap, createNamespace, eventually, placeIn, Project, reportOf, tool } from '../support';

const PASSWORD = 'hunter2-in-a-label';

async function outcomes(project: Project) {
  const { code, stdout } = await run(['results', project.stackDir, '--json']);
  const steps = JSON.parse(stdout).steps.map((it: any) => [it.path, [it.outcome, it.code].join(' ').trim()]);
  return { code, ...Object.fromEntries(steps) };
}

clusterTest('a failed and an interrupted apply each leave a result for every step, with no secret', async () => {
  const name = await createNamespace('results');
  const project = new Project();
  const synth = (isBroken: boolean) =>
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      const password = new TerraformVariable(stack, 'password', { default: PASSWORD, sensitive: true }).stringValue;
      const first = tool(namespace, 'first', [configMap('first')]);
      const data = isBroken ? { [`${password} <b>`]: 'x' } : {};
      const second = tool(namespace, 'second', [configMap('second', data)], { dependsOn: [first] });
      const gates = [Gate.exists({ kind: 'ConfigMap', name: 'never' })];
      new HealthGate(stack, 'third', { namespace, gates, dependsOn: [second] });
    });
  synth(true);
  expect(await run(['results', project.stackDir])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('has run here'),
  });
  expect(reportOf((await project.apply()).output)).toMatch(/code: +KI201 .*\n +passed: 1 of 3 steps so far: first\n/);
  expect(await outcomes(project)).toEqual({
    code: 1,
    cluster: 'ok',
    first: 'ok',
    second: 'failed KI201',
    third: 'blocked',
  });
  for (const format of ['table', 'json', 'junit', 'markdown']) {
    const { stdout } = await run(['results', project.stackDir, '--format', format]);
    expect([stdout.includes('(secret)'), stdout.includes(PASSWORD)]).toEqual([true, false]);
  }

  synth(false);
  const apply = project.start('apply');
  await apply.waitFor(/never appeared/);
  apply.signal('SIGINT');
  await apply.done;
  await eventually(() => project.leftovers().length === 0);
  expect(await outcomes(project)).toMatchObject({
    code: 1,
    first: 'not run',
    second: 'ok',
    third: 'interrupted KI008',
  });
});
