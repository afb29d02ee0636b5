import { ClusterProps, INamespace } from '../../lib';
import { run } from '../../lib/cli/commands';
import {
  api,
  containerTest,
  crd,
  createNamespace,
  deployment,
  eventually,
  onCleanUp,
  placeIn,
  Project,
  reportOf,
  seconds,
  tool,
} from '../support';
import { chartOf, release } from '../support/charts';

/** CRDs of the test's own. The test plays their controller. */
async function orchard() {
  const name = await createNamespace('health');
  const group = `${name}.test`;
  for (const kind of ['Crate', 'Barrel', 'Label']) {
    const definition = crd(group, kind);
    if (kind !== 'Label') definition.spec.versions[0].subresources = { status: {} };
    await api.create(definition);
    onCleanUp(() => api.delete(definition));
  }
  const of = (kind: string, id: string) => ({
    apiVersion: `${group}/v1`,
    kind,
    metadata: { name: id, namespace: name },
  });
  const project = new Project();
  const start = (props: ClusterProps, define: (namespace: INamespace) => unknown) => {
    project.synth((stack) => define(placeIn(stack, name, props)));
    return project.start('apply');
  };
  return { name, group, of, project, start };
}

containerTest('a status that comes late is waited for, and what stays unchecked is shown as that', async () => {
  const { group, of, project, start } = await orchard();
  const [late, ruled, never, plain] = [
    of('Crate', 'late'),
    of('Barrel', 'ruled'),
    of('Crate', 'never'),
    of('Label', 'plain'),
  ];
  const healthRules = [{ group, kind: 'Barrel', healthy: [{ path: 'status.lid', oneOf: ['on'] }] }];
  const apply = start({ healthRules }, (namespace) => {
    tool(namespace, 'late', [late, ruled]);
    tool(namespace, 'silent', [never, plain]);
  });
  await apply.waitFor(/Crate late: waiting a moment for its first status/);
  await api.patchStatus(late, { phase: 'Running' });
  await apply.waitFor(/Barrel ruled: no controller has seen it/);
  await api.patchStatus(ruled, { lid: 'on' });
  const { code, output } = await apply.done;
  expect([code, output]).toEqual([0, expect.stringMatching(/ late +ok +\d[^]* silent +ok, 2 unchecked /)]);
  expect(output).toContain('Crate never: applied, not checked');
  expect(output).not.toContain('Label plain: waiting');

  await api.patchStatus(late, { phase: 'Failed' });
  const status = await run(['status', project.stackDir]);
  expect(status.code).toBe(1);
  expect(status.stdout).toMatch(/unhealthy +Crate \S+\/late: status.phase is "Failed"/);
  expect(status.stdout).toMatch(/ healthy +Barrel [^]* unchecked +Crate \S+\/never[^]*with 2 unchecked/);

  const strict = await start({ healthRules, requireHealthRules: true }, (namespace) => tool(namespace, 'new', [plain]))
    .done;
  expect(reportOf(strict.output)).toContain(`{ group: '${group}', kind: 'Label', statusless: true }`);
});

containerTest("a chart's sick resource is reported with its message, its events and its operator", async () => {
  const { name, group, of, start } = await orchard();
  const [crate, metadata] = [of('Crate', 'rotten'), { name: 'cooper', namespace: name }];
  const rbac = { apiVersion: 'rbac.authorization.k8s.io/v1', metadata };
  await api.create({ apiVersion: 'v1', kind: 'ServiceAccount', metadata });
  await api.create({
    ...rbac,
    kind: 'Role',
    rules: [{ apiGroups: [group], resources: ['crates/status'], verbs: ['patch'] }],
  });
  await api.create({
    ...rbac,
    kind: 'RoleBinding',
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'cooper' },
    subjects: [{ kind: 'ServiceAccount', ...metadata }],
  });
  const command = 'echo cannot seal rotten; echo sealed another; touch /up; sleep 86400';
  const cooper = await api.create(
    deployment('cooper', { namespace: name, command, probe: 'test -e /up', pod: { serviceAccountName: 'cooper' } }),
  );
  await eventually(async () => expect((await api.get(cooper)).status.readyReplicas).toBe(1), { timeout: 200_000 });

  const rule = { group, kind: 'Crate', failed: [{ condition: 'Rotten' }], healthy: [{ condition: 'Sealed' }] };
  const apply = start({ healthRules: [rule] }, (namespace) =>
    release(namespace, 'cellar', { chart: chartOf('cellar', [crate]) }, { grace: seconds(120) }),
  );
  await apply.waitFor(/no controller has seen it/);
  const involvedObject = {
    ...crate.metadata,
    apiVersion: crate.apiVersion,
    kind: 'Crate',
    uid: (await api.get(crate)).metadata.uid,
  };
  await api.create({
    apiVersion: 'v1',
    kind: 'Event',
    metadata,
    involvedObject,
    reason: 'Damp',
    message: 'the cellar leaks',
  });
  await api.patchStatus(crate, { conditions: [{ type: 'Rotten', status: 'True', message: 'mould on the lid' }] });
  const report = reportOf((await apply.done).output);
  expect(report).toMatch(/cause: +Rotten is True: mould on the lid\n +seen: +event: Damp: the cellar leaks\n/);
  expect(report).toMatch(
    new RegExp(`its operator's pod ${name}/cooper-\\S+ is ready\\n.*\\n +\\| cannot seal rotten\\n +help`),
  );
});
