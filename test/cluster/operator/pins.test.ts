import { InstallPlanApproval } from '../../../lib';
import { CSV, pathTo, PLAN, SUBSCRIPTION } from '../../sandbox/olm/kinds';
import { api, clusterTest, createNamespace, eventually, kubectl, Project } from '../../support';
import { LONG, namesOf, olmObjects, reportBy, withOperator } from '../../support/operators';

const pippin = (version: string): string => `pippin-operator.v${version}`;

async function approvedIn(namespace: string): Promise<string[]> {
  const plans = (await olmObjects(PLAN, namespace)).sort((a, b) => a.spec.generation - b.spec.generation);
  return plans.filter(({ spec }) => spec.approved).flatMap(({ spec }) => spec.clusterServiceVersionNames);
}

clusterTest(
  'case 21: a pin holds, moves through the versions between, refuses to go back, and can be lifted',
  async () => {
    const namespace = await createNamespace('pin');
    const project = new Project();
    const statusOf = async (): Promise<any> =>
      (await api.get(pathTo(SUBSCRIPTION, namespace, 'pippin-operator'))).status;
    const pinned = (version: string, rerunOn?: string[]): Project =>
      withOperator(project, namespace, 'pippin', { pinnedCsv: pippin(version), rerunOn });

    await pinned('1.0.0').mustApply();
    await eventually(async () => (await statusOf()).currentCSV === pippin('1.1.0'));
    await pinned('1.0.0', ['again']).mustApply();
    expect(await approvedIn(namespace)).toEqual([pippin('1.0.0')]);

    await pinned('1.2.0').mustApply();
    expect(await approvedIn(namespace)).toEqual(['1.0.0', '1.1.0', '1.2.0'].map(pippin));
    expect((await api.get(pathTo(CSV, namespace, pippin('1.2.0')))).status.phase).toBe('Succeeded');

    expect(reportBy(await pinned('1.1.0').apply(), 'pippin')).toContain(
      `${pippin('1.2.0')} is installed, and OLM cannot downgrade`,
    );

    await eventually(async () => (await statusOf()).currentCSV === pippin('1.10.0'));
    await withOperator(project, namespace, 'pippin').mustApply();
    expect((await statusOf()).installedCSV).toBe(pippin('1.10.0'));
  },
  LONG,
);

clusterTest('manual approval prints a command that works, and the step then goes on', async () => {
  const namespace = await createNamespace('manual');
  const project = withOperator(new Project(), namespace, 'cider', { installPlanApproval: InstallPlanApproval.MANUAL });

  const apply = project.start('apply');
  const { text } = await apply.waitFor(/to approve: /);
  expect(await namesOf(CSV, namespace)).toEqual([]);
  await kubectl(text.split('to approve: kubectl ')[1].replaceAll("'", '').split(' '));

  expect(await apply.done).toMatchObject({ code: 0 });
  expect(await namesOf(CSV, namespace)).toEqual(['cider-operator.v1.0.0']);
});
