import { TerraformVariable } from 'cdktf';
import { RemovalPolicy } from '../../../lib';
import { CSV, GROUP, pathTo, SUBSCRIPTION } from '../../sandbox/olm/kinds';
import { api, barePath, clusterTest, createNamespace, eventually, noBusybox, Project, tool } from '../../support';
import {
  LONG,
  createGroup,
  createSubscription,
  namesOf,
  namespacesIn,
  namespaceWithManifests,
  olmObjects,
  operator,
  printedBy,
  succeededCsv,
  withOperator,
} from '../../support/operators';

const crdPath = (plural: string): string =>
  `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${plural}.fruit.example`;
const fruit = (kind: string, namespace: string, metadata = {}): any => ({
  apiVersion: 'fruit.example/v1',
  kind,
  metadata: { name: 'first', namespace, ...metadata },
});

clusterTest(
  'finds the catalog and channel, then changes channel and config in place, with only busybox',
  async () => {
    const namespace = await namespaceWithManifests('edit');
    const project = new Project({ path: noBusybox ? undefined : barePath() });
    const podOf = async (): Promise<any> =>
      (await api.get(`/apis/apps/v1/namespaces/${namespace}/deployments/cider-operator`)).spec.template.spec;
    const greeting = 'say "hi" \\ ${there}\nÄ';
    const config = {
      resources: { requests: { cpu: '1m' }, limits: { memory: '64Mi' } },
      nodeSelector: { 'kubernetes.io/os': 'linux' },
      tolerations: [{ key: 'frost', operator: 'Exists' }],
      volumes: [{ name: 'cellar', emptyDir: {} }],
      volumeMounts: [{ name: 'cellar', mountPath: '/cellar' }],
    };

    project.synth((stack) => {
      const env = {
        'GREETING': new TerraformVariable(stack, 'greeting', { type: 'string' }).stringValue,
        'LITERAL.TEXT': greeting,
      };
      operator(namespacesIn(stack, namespace)(namespace), 'cider', { catalog: undefined, config: { ...config, env } });
    });
    const first = await project.mustApply({ env: { TF_VAR_greeting: greeting } });

    expect(first.output).toContain('subscribing to cider-operator from catalog olm/orchard, channel stable');
    const [subscription] = await olmObjects(SUBSCRIPTION, namespace);
    const { resources, volumeMounts, ...ofPod } = config;
    expect(await podOf()).toMatchObject({ ...ofPod, containers: [{ resources, volumeMounts }] });
    expect((await podOf()).containers[0].env).toEqual(
      expect.arrayContaining([
        { name: 'GREETING', value: greeting },
        { name: 'LITERAL.TEXT', value: greeting },
      ]),
    );

    await withOperator(project, namespace, 'cider', { catalog: undefined, channel: 'fast' }).mustApply();

    expect(await olmObjects(SUBSCRIPTION, namespace)).toMatchObject([
      { metadata: { uid: subscription.metadata.uid }, status: { installedCSV: 'cider-operator.v2.0.0' } },
    ]);
    expect((await api.get(pathTo(CSV, namespace, 'cider-operator.v2.0.0'))).status.phase).toBe('Succeeded');
    expect((await podOf()).volumes).toBeUndefined();
  },
  LONG,
);

clusterTest(
  'case 22: destroy removes custom resources, then Subscription and CSV, keeps the CRD, and installing again works',
  async () => {
    const namespace = await createNamespace('remove');
    const project = new Project();
    const ours = fruit('Elder', namespace, { finalizers: ['fruit.example/press'] });
    const theirs = fruit('Elder', namespace, { name: 'theirs' });
    project.synth((stack) => {
      const place = namespacesIn(stack, namespace)(namespace);
      operator(place, 'elder');
      // With no dependsOn, Terraform destroys the two side by side.
      tool(place, 'berries', [ours]);
    });
    await project.mustApply();
    await api.create(theirs);

    const destroy = project.start('destroy');
    await destroy.waitFor(/Elder first must go before its operator/);
    await eventually(async () => (await api.get(ours)).metadata.deletionTimestamp !== undefined);
    expect(await namesOf(CSV, namespace)).toEqual(['elder-operator.v1.0.0']);
    await api.patch(ours, { metadata: { finalizers: null } });
    const { code, output } = await destroy.done;

    expect({ code, output }).toMatchObject({ code: 0 });
    expect(output).toContain(`these custom resources stay, without their operator: Elder ${namespace}/theirs`);
    for (const kind of [SUBSCRIPTION, CSV, GROUP]) expect(await namesOf(kind, namespace)).toEqual([]);
    expect(await api.get(theirs)).toBeDefined();

    await withOperator(project, namespace, 'elder').mustApply();
    expect(await olmObjects(CSV, namespace)).toMatchObject([{ status: { phase: 'Succeeded' } }]);
  },
  LONG,
);

clusterTest(
  'dropping constructs removes a CRD only if asked, a CSV that lost its Subscription, and nothing that was adopted',
  async () => {
    const [asked, lost, adopted] = await Promise.all(['asked', 'lost', 'adopted'].map(createNamespace));
    await api.delete(crdPath('mirabelles'));
    await createGroup(adopted, 'house-group');
    const existing = await createSubscription(adopted, 'cider', { channel: 'fast' }, 'by-hand');
    const csv = await succeededCsv(adopted, 'cider-operator.v2.0.0');
    const project = new Project();
    project.synth((stack) => {
      const at = namespacesIn(stack, asked);
      operator(at(asked), 'mirabelle', { removalPolicy: RemovalPolicy.DESTROY });
      operator(at(lost), 'perry');
      operator(at(adopted), 'cider', { catalog: undefined });
    });
    const result = await project.mustApply();
    expect(printedBy(result, 'cider')).toContain(
      'Subscription by-hand follows cider-operator from catalog olm/orchard, channel fast',
    );
    await api.create(fruit('Mirabelle', lost));
    await api.delete(pathTo(SUBSCRIPTION, lost, 'perry-operator'));

    project.synth((stack) => namespacesIn(stack, asked));
    await project.mustApply();

    expect(await api.get(crdPath('mirabelles'))).toBeUndefined();
    expect(await api.get(crdPath('perrys'))).toBeDefined();
    for (const kind of [SUBSCRIPTION, CSV, GROUP])
      expect([...(await namesOf(kind, asked)), ...(await namesOf(kind, lost))]).toEqual([]);
    expect(await olmObjects(SUBSCRIPTION, adopted)).toMatchObject([
      { metadata: { uid: existing.metadata.uid }, spec: existing.spec },
    ]);
    expect(await olmObjects(CSV, adopted)).toMatchObject([{ metadata: { uid: csv.metadata.uid } }]);
    expect(await namesOf(GROUP, adopted)).toEqual(['house-group']);
  },
  LONG,
);
