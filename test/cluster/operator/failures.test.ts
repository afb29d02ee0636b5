/** Doomed installs, each in a namespace of its own and all in one apply. */
import { Catalog, InstallMode, OperatorSubscriptionProps } from '../../../lib';
import { CATALOG, GROUP, objectOf, PLAN, SUBSCRIPTION } from '../../sandbox/olm/kinds';
import {
  api,
  createNamespace,
  eventually,
  noCluster,
  noContainers,
  Project,
  Result,
  seconds,
  testUnless,
} from '../../support';
import {
  createGroup,
  createSubscription,
  namesOf,
  namespacesIn,
  namespaceWithManifests,
  olmObjects,
  operator,
  reportBy,
} from '../../support/operators';

interface Failure {
  readonly title: string;
  readonly fruit: string;
  readonly props?: Partial<OperatorSubscriptionProps>;
  readonly manifests?: boolean;
  readonly skip?: string;
  readonly prepare?: (namespace: string) => Promise<unknown>;
  readonly report: (string | RegExp)[];
  readonly verify?: (namespace: string) => Promise<void>;
}

const nothingSubscribed = async (namespace: string): Promise<void> =>
  expect(await namesOf(SUBSCRIPTION, namespace)).toEqual([]);

async function waitingNeighbour(namespace: string): Promise<void> {
  await createGroup(namespace, 'main');
  await createSubscription(namespace, 'perry', { installPlanApproval: 'Manual' });
  await eventually(async () => (await olmObjects(SUBSCRIPTION, namespace))[0].status.currentCSV !== undefined);
}

const FAILURES: Record<string, Failure> = {
  channel: {
    title: 'case 18: a wrong channel lists the real ones',
    fruit: 'cider',
    props: { channel: 'steady' },
    manifests: true,
    report: ['has no channel steady', /set channel to one of: (fast, stable \(default\)|stable \(default\), fast)/],
    verify: nothingSubscribed,
  },
  package: {
    title: 'a wrong package lists the nearest',
    fruit: 'cidre',
    props: { catalog: undefined },
    manifests: true,
    report: [/stage: +package cidre-operator\s+cause: +no catalog offers it/, 'the nearest names are: cider-operator'],
  },
  neighbour: {
    title: "case 18: a neighbour's wrong channel is put down to the neighbour",
    fruit: 'cider',
    prepare: (namespace) => createSubscription(namespace, 'perry', { channel: 'steady' }),
    report: [/another Subscription in namespace \S+, perry-operator/, 'no operators found in channel steady'],
  },
  groups: {
    title: 'case 19: two groups are both named, and both stay',
    fruit: 'cider',
    prepare: (namespace) => Promise.all(['house-group', 'second'].map((name) => createGroup(namespace, name))),
    report: ['2 OperatorGroups (house-group, second)'],
    verify: async (namespace) => expect(await namesOf(GROUP, namespace)).toEqual(['house-group', 'second']),
  },
  mode: {
    title: 'case 20: an unsupported install mode lists the supported ones',
    fruit: 'quince',
    props: { installMode: InstallMode.OWN_NAMESPACE },
    report: ['install mode OwnNamespace; it supports AllNamespaces', 'set installMode'],
  },
  manual: {
    title: "case 21: a neighbour's Manual approval is named",
    fruit: 'cider',
    props: { grace: seconds(2) },
    prepare: waitingNeighbour,
    report: [/stage: +InstallPlan install-/, 'Manual approval holds for the whole namespace: perry-operator'],
  },
  shared: {
    title: "case 21: a pin does not approve a plan that carries a neighbour's CSV",
    fruit: 'cider',
    props: { pinnedCsv: 'cider-operator.v1.0.0' },
    prepare: waitingNeighbour,
    report: ['it would install perry-operator.v1.1.0'],
    verify: async (namespace) =>
      expect((await olmObjects(PLAN, namespace)).filter(({ spec }) => spec.approved)).toEqual([]),
  },
  shelf: {
    title: "case 24: a sick catalog that is not the operator's is named",
    fruit: 'cider',
    props: { grace: seconds(5) },
    prepare: async (namespace) => {
      // Nothing listens on the discard port.
      const spec = { sourceType: 'grpc', address: '127.0.0.1:9' };
      await api.create(objectOf(CATALOG, { name: 'old-shelf', namespace }, { spec }));
      await eventually(
        async () =>
          (await olmObjects(CATALOG, namespace))[0].status.connectionState.lastObservedState === 'TRANSIENT_FAILURE',
      );
    },
    report: [/stage: +CatalogSource \S+\/old-shelf/, 'this is not the catalog of cider-operator', 'TRANSIENT_FAILURE'],
  },
  catalog: {
    title: 'a missing catalog lists the visible ones',
    fruit: 'cider',
    props: { catalog: Catalog.named('orchid', 'olm'), grace: seconds(2) },
    report: ['CatalogSource olm/orchid', /set catalog to one of: .*olm\/orchard/],
  },
  crash: {
    title: "a crashing operator's pod is diagnosed, with its log",
    fruit: 'sloe',
    props: { grace: seconds(10) },
    skip: noContainers,
    report: [/stage: +Deployment sloe-operator/, 'code 1', 'panic: the hedge is bare'],
  },
};

async function applyAll(): Promise<{ result: Result; namespaces: Record<string, string> }> {
  const running = Object.entries(FAILURES).filter(([, { skip }]) => !skip);
  const namespaces: Record<string, string> = {};
  await Promise.all(
    running.map(async ([id, { manifests, prepare }]) => {
      namespaces[id] = await (manifests ? namespaceWithManifests : createNamespace)(id);
      await prepare?.(namespaces[id]);
    }),
  );
  const project = new Project();
  project.synth((stack) => {
    const at = namespacesIn(stack, namespaces.channel);
    for (const [id, { fruit, props }] of running) operator(at(namespaces[id]), fruit, props, id);
  });
  // Once a resource has failed Terraform may start no more, so all start at once.
  return { result: await project.apply({ args: ['-parallelism=30'] }), namespaces };
}

let applied: ReturnType<typeof applyAll> | undefined;

for (const [id, { title, skip, report, verify }] of Object.entries(FAILURES)) {
  testUnless(noCluster ?? skip, title, async () => {
    const { result, namespaces } = await (applied ??= applyAll());

    for (const text of report) expect(reportBy(result, id)).toMatch(text);
    await verify?.(namespaces[id]);
  });
}
