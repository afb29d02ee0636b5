import { Catalog, OperatorSubscriptionProps } from '../../../lib';
import { CATALOG, CSV, objectOf, pathTo, SUBSCRIPTION } from '../../sandbox/olm/kinds';
import { IMAGE } from '../../sandbox/olm/orchard';
import { BUNDLE_IMAGE_ANNOTATION } from '../../sandbox/olm/switches';
import { api, clusterTest, createNamespace, noContainers, Project, testUnless } from '../../support';
import {
  LONG,
  createGroup,
  createSubscription,
  namesOf,
  namespacesIn,
  noStandIn,
  olmObjects,
  operator,
  orchardAddress,
  reportBy,
  succeededCsv,
  withOperator,
} from '../../support/operators';

clusterTest(
  'case 22: an orphan CSV and a failed plan are named with their remedies, and repaired only when asked',
  async () => {
    const [orphan, failed] = await Promise.all(['orphan', 'failed'].map(createNamespace));
    await createGroup(orphan, 'main');
    const subscription = await createSubscription(orphan, 'cider');
    const obstacle = await api.create({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'bullace-settings', namespace: failed },
      immutable: true,
    });
    const csv = await succeededCsv(orphan, 'cider-operator.v1.0.0');
    await api.delete(subscription);
    const project = new Project();
    const define = (repair: boolean): Project => {
      project.synth((stack) => {
        const at = namespacesIn(stack, orphan);
        return [operator(at(orphan), 'cider', { repair }), operator(at(failed), 'bullace', { repair })];
      });
      return project;
    };

    const result = await define(false).apply();

    expect(reportBy(result, 'cider')).toContain(
      `kubectl -n ${orphan} delete clusterserviceversion cider-operator.v1.0.0`,
    );
    expect(reportBy(result, 'bullace')).toMatch(/stage: +InstallPlan install-[^]*immutable[^]*set repair to true/);

    await api.delete(obstacle);
    await define(true).mustApply();

    expect(await olmObjects(CSV, orphan)).toMatchObject([{ metadata: { uid: csv.metadata.uid } }]);
    expect((await api.get(pathTo(SUBSCRIPTION, orphan, 'cider-operator'))).status.installedCSV).toBe(
      'cider-operator.v1.0.0',
    );
    expect((await api.get(obstacle)).data).toEqual({ ripe: 'yes' });
  },
  LONG,
);

testUnless(
  noStandIn ?? noContainers,
  'case 23: a failed unpack fails early, and repair has OLM try again',
  async () => {
    const namespace = await createNamespace('unpack');
    const bundlesFrom = (image: string): object => ({ annotations: { [BUNDLE_IMAGE_ANNOTATION]: image } });
    const timeout = (value: string): object => ({
      annotations: { 'operatorframework.io/bundle-unpack-timeout': value },
    });
    const spec = { sourceType: 'grpc', address: await orchardAddress() };
    const catalog = await api.create(
      objectOf(CATALOG, { name: 'packed', namespace, ...bundlesFrom('local.test/absent:1') }, { spec }),
    );
    const group = await createGroup(namespace, 'main', timeout('2s'));
    const project = new Project();
    const props: Partial<OperatorSubscriptionProps> = { catalog: Catalog.named('packed', namespace) };

    const report = reportBy(await withOperator(project, namespace, 'cider', props).apply(), 'cider');

    expect(report).toMatch(
      /stage: +unpacking the bundle[^]*DeadlineExceeded[^]*delete the failed Job and the ConfigMap/,
    );

    await api.patch(catalog, { metadata: bundlesFrom(IMAGE) });
    await api.patch(group, { metadata: timeout('600s') });
    await withOperator(project, namespace, 'cider', { ...props, repair: true }).mustApply();

    expect(await namesOf(CSV, namespace)).toEqual(['cider-operator.v1.0.0']);
  },
);
