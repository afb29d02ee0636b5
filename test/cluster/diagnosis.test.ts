import { Gate, HealthGate } from '../../lib';
import {
  api,
  clusterTest,
  containerTest,
  createNamespace,
  deployment,
  DOOMED,
  eventually,
  job,
  placeIn,
  Project,
  reportOf,
  reportsOf,
  seconds,
  serviceAccount,
  tool,
} from '../support';

containerTest(
  'the nine doomed installs each fail with their cause, said once, and the seven that cannot heal end early',
  async () => {
    const name = await createNamespace('doomed');
    const project = new Project();
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      for (const [id, { object, mayHeal }] of Object.entries(DOOMED))
        tool(namespace, id, [object], { timeout: seconds(mayHeal ? 120 : 250), grace: seconds(5) });
      tool(namespace, 'z-case-h', [job('seed-db', { command: 'sleep 3; echo "no such table"; exit 4' })], {
        timeout: seconds(250),
      });
    });
    const { code, output } = await project.apply();
    const reports = reportsOf(output);
    expect([code, reports.length]).toEqual([1, 10]);
    Object.entries(DOOMED).forEach(([id, { cause, mayHeal }], index) => {
      const [, minutes = '0', rest = '0'] = /after (?:(\d+)m)?(?:(\d+)s)?/.exec(reports[index])!;
      const took = Number(minutes) * 60 + Number(rest);
      expect(reports[index]).toMatch(
        new RegExp(
          `/${id} is not healthy.*\n +stage: .*\n +cause: .*${cause.source}[^]*help: .*\n +look: +kubectl -n ${name} `,
        ),
      );
      expect([id, mayHeal ? took >= 120 : took < 250]).toEqual([id, true]);
      const live = output
        .split('\n')
        .filter((line) => line.includes(`(local-exec):   Deployment ${id}`) && cause.test(line));
      expect([id, live.length]).toEqual([id, 1]);
    });
    expect(reports[1]).toContain('| cannot reach the database');
    expect(reports[9]).toMatch(/BackoffLimitExceeded.*exited with code 4[^]*\| no such table/);
  },
);

containerTest(
  'installs that heal pass with the default settings',
  async () => {
    const name = await createNamespace('heals');
    const scratch = {
      pod: { volumes: [{ name: 'tmp', emptyDir: {} }] },
      container: { volumeMounts: [{ name: 'tmp', mountPath: '/tmp' }] },
    };
    const project = new Project();
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      const install = (id: string, object: object) => tool(namespace, id, [object], { timeout: undefined });
      install(
        'crashes',
        deployment('crashes', {
          ...scratch,
          command: 'echo >>/tmp/runs; [ $(wc -l </tmp/runs) -gt 2 ] || exit 1; exec sleep 9999',
        }),
      );
      install('secret', DOOMED['no-secret'].object);
      install(
        'slow',
        deployment('slow', {
          command: 'sleep 140; exec httpd -f -p 8080',
          probe: { tcpSocket: { port: 8080 }, periodSeconds: 5 },
        }),
      );
      tool(namespace, 'fix', [deployment('fix')], {
        timeout: undefined,
        objectOptions: [{ kind: 'Deployment', forceConflicts: true }],
      });
      install('job', job('tidy', { spec: { ttlSecondsAfterFinished: 0 } }));
    });
    await api.apply(deployment('fix', { namespace: name, command: 'exit 1' }), 'before');
    await eventually(
      async () =>
        (await api.list(`/api/v1/namespaces/${name}/pods`))[0]?.status.containerStatuses?.[0].restartCount > 0,
    );
    const run = project.start('apply');
    await run.waitFor(/secret "db" not found/);
    await api.create({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'db', namespace: name },
      stringData: { password: 'x' },
    });
    const { code, output } = await run.done;
    expect([code, reportsOf(output)]).toEqual([0, []]);
    expect(output).toMatch(/still waiting after 2m\w* \(limit 10m\): Deployment slow/);
    const [crashes] = await api.list(`/api/v1/namespaces/${name}/pods?labelSelector=app=crashes`);
    expect(crashes.status.containerStatuses[0]).toMatchObject({ ready: true, restartCount: 2 });
    expect(output).not.toMatch(/pod fix-\S+ exited/);
  },
  420_000,
);

clusterTest('a report on 50 sick pods fits the tail that Terraform shows', async () => {
  const name = await createNamespace('many');
  const project = new Project();
  const sick = (id: string, replicas: number) =>
    deployment(id, { replicas, pod: DOOMED['no-volume'].object.spec.template.spec });
  project.synth((stack) =>
    tool(placeIn(stack, name), 'many', [sick('a', 50), ...[...'bcdefgh'].map((id) => sick(id, 1))], {
      grace: seconds(20),
    }),
  );
  const report = reportOf((await project.apply()).output);
  expect(report).toMatch(
    /^\n {2}error: [^]*"data" not found[^]*and 49 more like it[^]*same: +\d more for this cause: Deployment [^]*look: /,
  );
  expect(Buffer.byteLength(report)).toBeLessThan(8000);
});

clusterTest('where RBAC hides pods and events it says so, and still gates', async () => {
  const name = await createNamespace('hidden');
  const { kubeconfig } = await serviceAccount({
    namespace: name,
    rules: [{ apiGroups: ['', 'apps'], resources: ['deployments', 'configmaps'], verbs: ['*'] }],
  });
  const project = new Project();
  project.synth((stack) => {
    const namespace = placeIn(stack, name, { kubeconfigPath: kubeconfig });
    tool(namespace, 'good', [
      deployment('good', { command: 'httpd -f -p 8080', probe: { tcpSocket: { port: 8080 } } }),
    ]);
    tool(namespace, 'bad', [DOOMED['too-big'].object], { timeout: seconds(70) });
    new HealthGate(stack, 'secret', { namespace, gates: [Gate.absent({ kind: 'Secret', name: 'any' })] });
  });
  expect(reportsOf((await project.apply()).output)).toEqual([
    expect.stringMatching(/bad is not healthy[^]*0 of 1 replicas available[^]*may not list pods/),
    expect.stringMatching(/secret is not healthy[^]*is forbidden/),
  ]);
});
