import { api, createNamespace, deployment, eventually, restartApiServer, serialTest } from '../support';

serialTest('the cluster keeps its data and carries on after the API server restarts', async () => {
  const namespace = await createNamespace('restart');
  await restartApiServer(() => expect(api.get('/version')).rejects.toMatchObject({ code: 'ECONNREFUSED' }));
  const web = await api.create(deployment('web', { namespace }));
  await eventually(async () => expect((await api.get(web)).status.availableReplicas).toBe(1), { timeout: 240_000 });
});
