import { GatePresets, HealthGate } from '../../lib';
import { Judge } from '../support/judge';
import { plansOf } from '../support/plans';
import { placeIn } from '../support/stacks';

const judgeOf = (gates) =>
  new Judge(
    plansOf((stack) => new HealthGate(stack, 'gate', { cluster: placeIn(stack, 'a').cluster, gates })).gate.plan.gates,
  );

test.each([
  ['management.cattle.io/v3', undefined, 'waiting for etcd, controlplane and worker nodes to be registered'],
  [
    'provisioning.cattle.io/v1',
    'fleet-default',
    'waiting for at least one control plane, etcd, and worker node to be registered',
  ],
])('rancherCluster quotes what a cluster of %s waits for', (apiVersion, workspace, message) => {
  const judge = judgeOf(GatePresets.rancherCluster({ name: 'edge', workspace }));
  const cluster = (Provisioned, Ready) => [
    {
      apiVersion,
      kind: 'Cluster',
      metadata: { name: 'edge', namespace: workspace, uid: '1' },
      status: {
        conditions: Object.entries({ Provisioned, Ready }).map(([type, status]) => ({
          type,
          status,
          message: status === 'True' ? '' : message,
        })),
      },
    },
  ];

  expect(judge.at(0, cluster('Unknown', 'False'))).toMatchObject({
    outcome: 'waiting',
    finding: expect.stringContaining(message),
  });
  expect(judge.at(10, cluster('True', 'False')).outcome).toBe('waiting');
  expect(judge.at(20, cluster('True', 'True')).outcome).toBe('ready');
});

test('rancherNodes names the roles that have no node', () => {
  const metadata = { name: 'a', uid: '1', labels: { 'node-role.kubernetes.io/worker': 'true' } };
  const node = {
    apiVersion: 'v1',
    kind: 'Node',
    metadata,
    status: { conditions: [{ type: 'Ready', status: 'True' }] },
  };

  expect(judgeOf(GatePresets.rancherNodes()).at(0, [node]).finding).toContain('missing roles: etcd, controlplane');
});
