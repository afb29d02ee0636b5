import { readFileSync, writeFileSync } from 'node:fs';
import {
  api,
  clusterTest,
  createNamespace,
  faultProxy,
  Project,
  reportOf,
  seconds,
  serviceAccount,
  startHeldInstall,
  throttlingProxy,
} from '../support';

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
const ALL = [{ apiGroups: ['', 'apps'], resources: ['*'], verbs: ['*'] }];

clusterTest('case D: connections that are cut, and then hang, do not fail a healthy install', async () => {
  const proxy = await faultProxy();
  const { run, release } = await startHeldInstall(
    new Project(),
    await createNamespace('cut'),
    proxy.kubeconfig,
    seconds(1),
  );
  proxy.cut();
  await run.waitFor(/Deployment press: .*(refused|reset|EOF|did not answer)/);
  proxy.hang();
  await release();
  await pause(12_000);
  proxy.restore();
  expect(await run.done).toMatchObject({ code: 0, output: expect.stringContaining('Deployment press: ready') });
});

clusterTest('a server that answers 429, and whose watches bring nothing, does not either', async () => {
  const proxy = await throttlingProxy();
  const { run, release } = await startHeldInstall(
    new Project(),
    await createNamespace('busy'),
    proxy.kubeconfig,
    seconds(1),
  );
  proxy.throttle(true);
  await run.waitFor(/Deployment press: .*too many requests/);
  await release();
  proxy.throttle(false);
  expect((await run.done).code).toBe(0);
});

clusterTest('case 14: a token that is refreshed mid-wait is picked up, and one that is not is named', async () => {
  const outcomes = await Promise.all(
    [true, false].map(async (refreshed) => {
      const name = await createNamespace('token');
      const [first, second] = [
        await serviceAccount({ namespace: name, rules: ALL }),
        await serviceAccount({ namespace: name, rules: ALL }),
      ];
      const { run, release } = await startHeldInstall(
        new Project(),
        name,
        first.kubeconfig,
        seconds(refreshed ? 100 : 3),
      );
      await api.delete(`/api/v1/namespaces/${name}/serviceaccounts/${first.name}`);
      await run.waitFor(/Deployment press: .*(logged in|credentials)/);
      if (refreshed) writeFileSync(first.kubeconfig, readFileSync(second.kubeconfig));
      await release();
      return run.done;
    }),
  );
  expect(outcomes.map((it) => it.code)).toEqual([0, 1]);
  expect(reportOf(outcomes[1].output)).toContain('authentication failed');
});
