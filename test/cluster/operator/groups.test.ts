import { InstallMode } from '../../../lib';
import { CSV, GROUP } from '../../sandbox/olm/kinds';
import { api, clusterTest, createNamespace, Project } from '../../support';
import { LONG, namesOf, namespacesIn, olmObjects, operator, withOperator } from '../../support/operators';

clusterTest(
  'case 19: parallel subscriptions of two stacks share one group, which stays while one needs it',
  async () => {
    const namespace = await createNamespace('shared');
    const [one, other] = [new Project(), new Project()];
    one.synth((stack) => {
      const place = namespacesIn(stack, namespace)(namespace);
      return [operator(place, 'cider'), operator(place, 'bullace')];
    });
    withOperator(other, namespace, 'perry');

    const results = await Promise.all([one.mustApply(), other.mustApply()]);

    expect(await olmObjects(GROUP, namespace)).toMatchObject([{ spec: { targetNamespaces: [namespace] } }]);
    expect(await namesOf(CSV, namespace)).toHaveLength(3);

    const creator = results[0].output.includes('creating OperatorGroup') ? one : other;
    const { output } = await creator.mustDestroy();

    expect(output).toContain(`left OperatorGroup ${namespace}/kube-install: `);
    expect(await namesOf(GROUP, namespace)).toEqual(['kube-install']);
    const left = await olmObjects(CSV, namespace);
    expect(left.map(({ status }) => status.phase)).toEqual(
      creator === one ? ['Succeeded'] : ['Succeeded', 'Succeeded'],
    );
  },
  LONG,
);

clusterTest(
  'the install mode suits the package unless it is given, and changes in place',
  async () => {
    const [chosen, given, watched] = await Promise.all(['chosen', 'given', 'watched'].map(createNamespace));
    const project = new Project();
    const targetsOf = async (namespace: string, name: string): Promise<string> =>
      (await api.get(`/apis/apps/v1/namespaces/${namespace}/deployments/${name}`)).spec.template.metadata.annotations[
        'olm.targetNamespaces'
      ];
    const apply = (installMode: InstallMode): Promise<unknown> => {
      project.synth((stack) => {
        const at = namespacesIn(stack, chosen);
        return [operator(at(chosen), 'rowan'), operator(at(given), 'pippin', { installMode })];
      });
      return project.mustApply();
    };

    await apply(InstallMode.OWN_NAMESPACE);
    expect([await targetsOf(chosen, 'rowan-operator'), await targetsOf(given, 'pippin-operator')]).toEqual(['', given]);

    await apply(InstallMode.namespaces([watched]));
    expect(await targetsOf(given, 'pippin-operator')).toBe(watched);
  },
  LONG,
);
