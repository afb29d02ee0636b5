import { once } from 'node:events';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { Cluster, Gate, HealthGate, NamespaceSetup } from '../../lib';
import {
  NODE_IP,
  Project,
  api as currentApi,
  barePath,
  deployment,
  noBusybox,
  noContainers,
  noOldCluster,
  oldCluster,
  onCleanUp,
  readyNode,
  reportOf,
  seconds,
  testUnless,
  toolset,
  uniqueName,
} from '../support';

const reason = noOldCluster ?? noBusybox;
const oldClient = () => barePath({ extra: [`${toolset('old')}/kubectl`] });

for (const client of ['1.17', 'current']) {
  testUnless(
    reason ?? noContainers,
    `gates wait, explain and pass on a 1.17 server with the ${client} client`,
    async () => {
      const { api, kubeconfig } = await oldCluster();
      let healthy = false;
      const backend = createServer((_, response) =>
        response.writeHead(healthy ? 200 : 500).end(healthy ? 'ok' : '[+]ping ok\n[-]etcd failed\n'),
      );
      await once(backend.listen(0, NODE_IP), 'listening');
      onCleanUp(() => backend.close());
      const metadata = { name: 'web', namespace: 'default' };
      const { port } = backend.address() as AddressInfo;
      const web = await api.create(deployment('web', { namespace: 'default', probe: true }));
      await api.create({ apiVersion: 'v1', kind: 'Service', metadata, spec: { ports: [{ port: 80 }] } });
      await api.create({
        apiVersion: 'v1',
        kind: 'Endpoints',
        metadata,
        subsets: [{ addresses: [{ ip: NODE_IP, targetRef: { kind: 'Pod', ...metadata } }], ports: [{ port }] }],
      });
      const owned = {
        labels: { 'app': 'web', 'pod-template-hash': 'a' },
        ownerReferences: [{ apiVersion: 'apps/v1', kind: 'ReplicaSet', name: 'web-a', uid: 'a' }],
      };
      const pod = await api.create({
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { ...metadata, ...owned },
        spec: web.spec.template.spec,
      });
      await api.patchStatus(pod, {
        phase: 'Running',
        podIP: NODE_IP,
        podIPs: [{ ip: NODE_IP }],
        conditions: [{ type: 'Ready', status: 'True' }],
        containerStatuses: [
          { name: 'main', ready: true, restartCount: 0, state: { running: { startedAt: '2020-01-01T00:00:00Z' } } },
        ],
      });

      const project = new Project({ path: client === '1.17' ? oldClient() : barePath() });
      project.synth(
        (stack) =>
          new HealthGate(stack, 'old', {
            cluster: new Cluster(stack, 'cluster', { kubeconfigPath: kubeconfig }),
            timeout: seconds(100),
            gates: [
              Gate.service({ ...metadata, port: 80, path: '/healthz', bodyEquals: 'ok' }),
              Gate.nodeRoles(['worker']),
              Gate.condition({ ...metadata, kind: 'Deployment', type: 'Available' }),
              Gate.rollout({ ...metadata, kind: 'Deployment' }),
              Gate.absent({ ...metadata, kind: 'Job' }),
            ],
          }),
      );
      const apply = project.start('apply');
      await apply.waitFor(/missing roles: worker/);
      await apply.waitFor(/wrong status: 500.*\[-\]etcd failed/);
      healthy = true;
      await api.create(readyNode('one', ['worker']));
      const replicas = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
      await api.patchStatus(web, {
        observedGeneration: 1,
        ...replicas,
        conditions: [{ type: 'Available', status: 'True' }],
      });

      expect((await apply.done).output).toMatch(/server v1\.17\.5[^]*Apply complete/);
    },
  );
}

testUnless(reason, 'a client that is too old to apply is named before anything changes', async () => {
  const name = uniqueName('too-old');
  const project = new Project({ path: oldClient() });
  project.synth((stack) => new NamespaceSetup(stack, 'tools', { cluster: new Cluster(stack, 'cluster'), name }));

  expect(reportOf((await project.apply()).output)).toContain('kubectl is v1.17.5, but tools needs 1.22 or later');
  expect(await currentApi.get(`/api/v1/namespaces/${name}`)).toBeUndefined();
});
