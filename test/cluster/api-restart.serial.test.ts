import { createNamespace, Project, restartApiServer, seconds, serialTest, startHeldInstall } from '../support';

serialTest('a healthy install passes though the API server restarts while it waits', async () => {
  const { run, release } = await startHeldInstall(
    new Project(),
    await createNamespace('restart'),
    undefined,
    seconds(20),
  );
  await restartApiServer(() => run.waitFor(/Deployment press: .*refused/));
  await release();
  expect(await run.done).toMatchObject({ code: 0, output: expect.stringContaining('Deployment press: ready') });
});
