import {
  annotated,
  csv,
  following,
  group,
  holds,
  installPlan,
  modes,
  NS,
  olm,
  operatorJudge,
  subscription,
  version,
} from './scene';
import { AWKS, describeEach } from '../../support';
import { Judge } from '../../support/judge';

const [V1, V2, V3, V10] = ['1.0.0', '1.1.0', '1.2.0', '1.10.0'].map((number) => version('cider', number));
const PERRY = version('perry', '1.1.0');
const MANUAL = { installPlanApproval: 'Manual' };
const APPROVE = 'merge_patch barn InstallPlan.operators.coreos.com/next {"spec":{"approved":true}}';
const replan = (csvName?: string): string =>
  `merge_patch barn Subscription.operators.coreos.com/cider-operator {"status":{"state":null,"currentCSV":${JSON.stringify(csvName ?? null)}}} status`;
const resolveAgain = (second: number): string =>
  `merge_patch barn Subscription.operators.coreos.com/cider-operator {"metadata":{"annotations":{"cdktf-kube-install/resolve-again":"${Date.parse(Judge.time(second)) / 1000}"}}}`;
const unsatisfied = (message: string): any =>
  holds('ResolutionFailed', 'ConstraintsNotSatisfiable', `constraints not satisfiable: ${message}`);
const sickCatalog = (name: string): any =>
  holds('ResolutionFailed', 'ErrorPreventedResolution', `error using catalogsource olm/${name}: refused`);
const STRAY = `clusterserviceversion ${V1} exists and is not referenced by a subscription, subscription cider-operator exists`;
const UNPACK_FAILED = holds(
  'BundleUnpackFailed',
  'BundleUnpackFailed',
  'Bundle unpacking failed - DeadlineExceeded: Job was active longer than specified deadline. Auto-retry in ~5 min',
);
const UNSUPPORTED = csv(V1, { phase: 'Failed', reason: 'UnsupportedOperatorGroup' }, modes('AllNamespaces'));
const OURS = group('kube-install', annotated({ 'created-by': 'us' }));
const step = (resolving: string, kind: string, status: string): any => ({ resolving, resource: { kind }, status });
const WITH_DEPLOYMENT = { install: { spec: { deployments: [{ name: 'press' }] } } };
const WITH_CRD = { customresourcedefinitions: { owned: [{ name: 'ciders.fruit.example', version: 'v1' }] } };

function press(template: any): any {
  const status = { observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1 };
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'press', namespace: NS, generation: 1 },
    spec: { template },
    status,
  };
}

interface Row {
  readonly objects: any[];
  readonly props?: Record<string, string>;
  readonly target?: object;
  /** The second at which the wait ends, and how; or that it is still going on then. */
  readonly ends: [outcome: string, second: number];
  readonly says?: string[];
  readonly tasks?: string[];
}

const PINS: Record<string, Row> = {
  'approves a version on the way to the pin, ordered as numbers': {
    objects: [subscription('cider', following(V2, V3), MANUAL), csv(V2), installPlan([V3])],
    props: { pinnedCsv: V10 },
    ends: ['waiting', 0],
    tasks: [APPROVE],
  },
  'stays at the pin while the next plan waits': {
    objects: [subscription('cider', following(V2, V3), MANUAL), csv(V2), installPlan([V3])],
    props: { pinnedCsv: V2 },
    ends: ['ready', 0],
  },
  'does not pass at the pin once someone has approved the next plan': {
    objects: [subscription('cider', following(V2, V3), MANUAL), csv(V2), installPlan([V3], { phase: 'Installing' })],
    props: { pinnedCsv: V2 },
    ends: ['waiting', 10],
  },
  'refuses a plan that skips the pin': {
    objects: [subscription('cider', following(V1, V10), MANUAL), csv(V1), installPlan([V10])],
    props: { pinnedCsv: V3 },
    ends: ['failed', 0],
    says: [`from ${V1} is ${V10}, which is past ${V3}`],
  },
  'refuses a rebuild of the pinned version': {
    objects: [subscription('cider', following(V1, `${V2}-0.17.p`), MANUAL), csv(V1), installPlan([`${V2}-0.17.p`])],
    props: { pinnedCsv: V2 },
    ends: ['failed', 0],
    says: ['not known to come before'],
  },
  'refuses a downgrade': {
    objects: [subscription('cider', following(V10), MANUAL), csv(V10)],
    props: { pinnedCsv: V3 },
    ends: ['failed', 0],
    says: [`${V10} is installed, and OLM cannot downgrade it to ${V3}`],
  },
  'fails when the channel ends before the pin': {
    objects: [subscription('cider', following(V2), MANUAL), csv(V2)],
    props: { pinnedCsv: V3 },
    ends: ['failed', 21],
    says: [`no upgrade from ${V2}`],
  },
  "case 21: refuses a plan that carries a neighbour's CSV": {
    objects: [
      subscription('cider', following(undefined, V1), MANUAL),
      subscription('perry', following(undefined, PERRY)),
      installPlan([V1, PERRY]),
    ],
    props: { pinnedCsv: V1 },
    ends: ['failed', 16],
    says: [`would install ${PERRY} (Subscription perry-operator)`],
  },
  "approves a plan whose other CSV is a neighbour's own pin": {
    objects: [
      subscription('cider', following(undefined, V1), MANUAL),
      subscription('perry', following(undefined, PERRY), MANUAL, annotated({ 'pinned-csv': PERRY })),
      installPlan([V1, PERRY]),
    ],
    props: { pinnedCsv: V1 },
    ends: ['waiting', 0],
    tasks: [APPROVE],
  },
  'approves a plan whose other CSV is a dependency': {
    objects: [
      subscription('cider', following(undefined, V1), MANUAL),
      installPlan([V1, PERRY], { phase: 'RequiresApproval', plan: [step(PERRY, 'Subscription', 'Unknown')] }),
    ],
    props: { pinnedCsv: V1 },
    ends: ['waiting', 0],
    tasks: [APPROVE],
  },
  'replaces a plan that carries the CSV of a neighbour that has left': {
    objects: [subscription('cider', following(undefined, V1), MANUAL), installPlan([V1, PERRY])],
    props: { pinnedCsv: V1 },
    ends: ['waiting', 10],
    tasks: [replan()],
  },
  'replaces a first plan that is not for the pin': {
    objects: [subscription('cider', following(undefined, V1), MANUAL), installPlan([V1])],
    props: { pinnedCsv: V2 },
    ends: ['waiting', 10],
    tasks: [replan()],
  },
  'replaces a plan from the channel before': {
    objects: [subscription('cider', following(V1, V2), MANUAL), csv(V1), installPlan([V2])],
    props: { pinnedCsv: V3 },
    target: { moved: true, stalePlan: 'next' },
    ends: ['waiting', 10],
    tasks: [replan(V1)],
  },
  'manual approval says which plan waits, and waits to the deadline': {
    objects: [subscription('cider', following(undefined, V1), MANUAL), installPlan([V1])],
    ends: ['waiting', 500],
    says: ['kubectl -n barn patch installplan next --type merge'],
  },
  'a manual upgrade that waits is only a warning': {
    objects: [subscription('cider', following(V1, V2), MANUAL), csv(V1), installPlan([V2])],
    ends: ['ready', 0],
    says: [`warning: the upgrade to ${V2} waits for approval`],
  },
};

const CHAIN: Record<string, Row> = {
  'case 23: an unpack that failed before this run is looked at again, and then fails': {
    objects: [subscription('cider', { conditions: [UNPACK_FAILED] })],
    ends: ['failed', 16],
    says: ['specified deadline\n', 'delete the failed Job and the ConfigMap', 'bundle-unpack-min-retry-interval'],
    tasks: [resolveAgain(0)],
  },
  'case 23: a second attempt to unpack has the grace': {
    objects: [subscription('cider', { conditions: [UNPACK_FAILED, holds('BundleUnpacking', 'UnpackingInProgress')] })],
    ends: ['failed', 121],
    says: ['OLM is trying again'],
  },
  'the conflict of an upgrade that is over has OLM resolve again': {
    objects: [
      subscription('cider', following(V2, V2, unsatisfied(STRAY))),
      csv(V2, { phase: 'Succeeded' }, { replaces: V1 }),
    ],
    ends: ['waiting', 20],
    tasks: [resolveAgain(5), resolveAgain(19)],
  },
  'so does the fault of a neighbour that has left': {
    objects: [
      subscription('cider', { conditions: [unsatisfied('no operators found, subscription perry-operator exists')] }),
    ],
    ends: ['waiting', 10],
    tasks: [resolveAgain(5)],
  },
  'a package that OLM cannot find either lists the nearest names': {
    objects: [
      subscription('cider', {
        conditions: [unsatisfied('no operators found in package x, subscription cider-operator exists')],
      }),
    ],
    target: { nearest: 'cedar, cipher' },
    ends: ['failed', 16],
    says: ['the nearest names are: cedar, cipher'],
  },
  'case 23: its older shape, a failed plan, fails at once': {
    objects: [
      subscription('cider', following(undefined, V1)),
      installPlan([V1], {
        phase: 'Failed',
        conditions: [{ type: 'Installed', message: 'Bundle unpacking failed. Reason: DeadlineExceeded' }],
      }),
    ],
    props: { repair: 'true' },
    ends: ['failed', 0],
    says: ['delete the failed Job in namespace olm and the ConfigMap'],
  },
  'case 23: unpacking is no failure': {
    objects: [subscription('cider', { conditions: [holds('BundleUnpacking', 'UnpackingInProgress')] })],
    ends: ['waiting', 500],
    says: ['stage\tunpacking the bundle'],
  },
  "case 24: another's sick catalog is named, and has the grace": {
    objects: [subscription('cider', { conditions: [sickCatalog('old-shelf')] })],
    ends: ['failed', 121],
    says: ['stage\tCatalogSource olm/old-shelf', 'this is not the catalog of cider-operator'],
  },
  'case 24: our own sick catalog': {
    objects: [subscription('cider', { conditions: [sickCatalog('orchard')] })],
    ends: ['failed', 121],
    says: ['stage\tCatalogSource olm/orchard\ncause\tit is not ready'],
  },
  'case 24: no status is not ready yet': {
    objects: [subscription('cider')],
    ends: ['waiting', 500],
    says: ['catalog-operator is running'],
  },
  'a healthy operator passes beside a sick catalog, with a warning': {
    objects: [subscription('cider', following(V1, V1, sickCatalog('old-shelf'))), csv(V1)],
    ends: ['ready', 0],
    says: ['warning: OLM can upgrade nothing'],
  },
  'a wrong channel fails although the old version runs': {
    objects: [
      subscription(
        'cider',
        following(V1, V1, unsatisfied('no operators found in channel x, subscription cider-operator exists')),
      ),
      csv(V1),
    ],
    ends: ['failed', 16],
    says: ['correct channel'],
  },
  'a changed channel is given time to upgrade': {
    objects: [subscription('cider', following(V1)), csv(V1)],
    target: { moved: true },
    ends: ['ready', 10],
  },
  'a slow upgrade is not taken for an orphan': {
    objects: [
      subscription('cider', following(V2, V2, unsatisfied(STRAY))),
      csv(V1, { phase: 'Replacing' }),
      csv(V2, { phase: 'Installing' }, { replaces: V1 }),
    ],
    ends: ['waiting', 500],
  },
  "a neighbour's orphan is not repaired": {
    objects: [subscription('cider', { conditions: [unsatisfied(STRAY.replace(V1, PERRY))] }), csv(PERRY)],
    props: { repair: 'true' },
    ends: ['failed', 16],
    says: [`${PERRY} is an orphan`],
  },
  'a copy of a CSV is not the operator': {
    objects: [
      subscription('cider', following(undefined, V1)),
      installPlan([V1], { phase: 'Installing' }),
      csv(V1, { phase: 'Succeeded' }, {}, { labels: { 'olm.copiedFrom': 'elsewhere' } }),
    ],
    ends: ['waiting', 20],
  },
  'a CSV that was deleted is asked for again': {
    objects: [subscription('cider', following(V1)), installPlan([V1], { phase: 'Complete' })],
    ends: ['waiting', 10],
    tasks: [replan()],
  },
  'a failed plan fails although its CSV has succeeded': {
    objects: [
      subscription('cider', following(V1)),
      csv(V1),
      installPlan([V1], {
        phase: 'Failed',
        message: 'no room',
        plan: [step(V1, 'ClusterServiceVersion', 'Created'), step(V1, 'Role', 'Unknown')],
      }),
    ],
    ends: ['failed', 0],
    says: [
      'it failed: no room',
      `delete subscriptions.operators.coreos.com/cider-operator clusterserviceversion/${V1}`,
    ],
  },
  "a plan that failed on a neighbour's step does not": {
    objects: [
      subscription('cider', following(V1)),
      csv(V1),
      installPlan([V1, PERRY], {
        phase: 'Failed',
        plan: [step(V1, 'ClusterServiceVersion', 'Created'), step(PERRY, 'Role', 'Unknown')],
      }),
    ],
    ends: ['ready', 0],
  },
  'a dependency must succeed too': {
    objects: [
      subscription('cider', following(V1)),
      csv(V1),
      csv(PERRY, { phase: 'Failed', reason: 'InvalidInstallStrategy' }),
      installPlan([V1, PERRY], { phase: 'Complete', plan: [step(PERRY, 'Subscription', 'Created')] }),
    ],
    ends: ['failed', 0],
    says: [`stage\tClusterServiceVersion ${PERRY}`],
  },
  'unmet requirements are listed': {
    objects: [
      subscription('cider', following(V1)),
      csv(V1, {
        phase: 'Pending',
        reason: 'RequirementsNotMet',
        requirementStatus: [{ kind: 'ServiceAccount', name: 'press', status: 'NotPresent' }],
      }),
    ],
    ends: ['failed', 126],
    says: ['evidence\tServiceAccount press: NotPresent'],
  },
  'Succeeded is not enough while the Deployment has the old config': {
    objects: [
      subscription('cider', following(V1), { config: { env: [{ name: 'KUBE_INSTALL_CONFIG', value: '2' }] } }),
      csv(V1, { phase: 'Succeeded' }, WITH_DEPLOYMENT),
      press({ spec: { containers: [{ env: [{ name: 'KUBE_INSTALL_CONFIG', value: '1' }] }] } }),
    ],
    ends: ['waiting', 500],
    says: ['OLM has not given it the new config yet'],
  },
  'nor while it has the old targets': {
    objects: [
      OURS,
      subscription('cider', following(V1)),
      csv(V1, { phase: 'Succeeded' }, WITH_DEPLOYMENT),
      press({ metadata: { annotations: { 'olm.targetNamespaces': '' } } }),
    ],
    ends: ['waiting', 500],
    says: ["the OperatorGroup's targets"],
  },
  'nor while a CRD is absent': {
    objects: [subscription('cider', following(V1)), csv(V1, { phase: 'Succeeded' }, WITH_CRD)],
    ends: ['waiting', 500],
    says: ['ciders.fruit.example has not appeared'],
  },
};

const INSTALL_MODES: Record<string, Row> = {
  'case 20: a given mode that is not supported fails at once': {
    objects: [OURS, subscription('cider', following(V1)), UNSUPPORTED],
    props: { 'installMode.type': 'OwnNamespace' },
    ends: ['failed', 0],
    says: ['install mode OwnNamespace; it supports AllNamespaces', 'help\tset installMode'],
  },
  'our own group is fitted to the CSV': {
    objects: [OURS, subscription('cider', following(V1)), UNSUPPORTED],
    ends: ['waiting', 5],
    tasks: ['merge_patch barn OperatorGroup.operators.coreos.com/kube-install {"spec":{"targetNamespaces":null}}'],
  },
  "another's group is not": {
    objects: [subscription('cider', following(V1)), UNSUPPORTED],
    ends: ['failed', 0],
    says: ['this stack did not create it'],
  },
  "nor one that another stack's operator uses": {
    objects: [
      OURS,
      subscription('cider', following(V1)),
      UNSUPPORTED,
      subscription('perry', {}, {}, annotated({ installation: 'them' })),
    ],
    ends: ['failed', 0],
    says: ["Subscription perry-operator, which is not this stack's"],
  },
  'nor one whose mode a neighbour was given': {
    objects: [
      OURS,
      subscription('cider', following(V1)),
      UNSUPPORTED,
      subscription('perry', {}, {}, annotated({ 'installation': 'us', 'install-mode': 'OwnNamespace' })),
    ],
    ends: ['failed', 0],
    says: ['Subscription perry-operator asks for that mode'],
  },
  'nor one whose mode a neighbour needs': {
    objects: [
      OURS,
      subscription('cider', following(V1)),
      UNSUPPORTED,
      subscription('perry', following(PERRY), {}, annotated({ installation: 'us' })),
      csv(PERRY, { phase: 'Succeeded' }, modes('OwnNamespace')),
    ],
    ends: ['failed', 0],
    says: [`${PERRY} uses it, and does not support AllNamespaces`],
  },
  'case 19: a second group fails a CSV at once': {
    objects: [
      group(),
      group('second'),
      subscription('cider', following(V1)),
      csv(V1, { phase: 'Failed', reason: 'TooManyOperatorGroups' }),
    ],
    ends: ['failed', 1],
    says: ['(main, second)'],
  },
};

function check({ objects, props, target, ends: [outcome, end], says = [], tasks = [] }: Row, awk?: string[]): void {
  const judge = operatorJudge(props, target, { awk });
  const cluster = objects.some(({ kind }) => kind === 'OperatorGroup') ? objects : [group(), ...objects];
  const seconds = [...new Set([0, 5, end - 1, end])]
    .filter((second) => second >= 0 && second <= end)
    .sort((a, b) => a - b);

  const rounds = seconds.map((second) => judge.at(second, cluster));

  expect(rounds.map((round) => round.outcome)).toEqual([...seconds.slice(1).map(() => 'waiting'), outcome]);
  for (const text of says)
    expect(outcome === 'ready' ? rounds.at(-1)!.printed : rounds.at(-1)!.finding).toContain(text);
  expect(judge.tasks).toEqual(tasks);
}

describe.each(Object.entries({ 'pins': PINS, 'the chain': CHAIN, 'install modes': INSTALL_MODES }))('%s', (_, rows) => {
  test.each(Object.entries(rows))('%s', (_name, row) => check(row));
});

describeEach(AWKS, ({ command }) => {
  test('orders versions', () =>
    Object.values(PINS)
      .slice(0, 5)
      .forEach((row) => check(row, command)));
});

test('case 23: an unpack that fails during the wait ends it at once', () => {
  const judge = operatorJudge();

  expect(judge.at(0, [group(), subscription('cider')]).outcome).toBe('waiting');
  expect(judge.at(1, [group(), subscription('cider', { conditions: [UNPACK_FAILED] })]).outcome).toBe('failed');
});

test('case 24: the install goes on once the other catalog has healed', () => {
  const judge = operatorJudge();
  const blocked = [group(), subscription('cider', { conditions: [sickCatalog('old-shelf')] })];

  expect([judge.at(0, blocked).outcome, judge.at(30, blocked).outcome]).toEqual(['waiting', 'waiting']);
  expect(judge.at(31, [group(), subscription('cider', following(V1)), csv(V1)]).outcome).toBe('ready');
});

test('an approval that is refused fails the step, with the reason', () => {
  const task = () => ({
    status: 1,
    err: 'Error from server (Forbidden): installplans.operators.coreos.com "next" is forbidden',
  });
  const cluster = [group(), subscription('cider', following(undefined, V1), MANUAL), installPlan([V1])];

  const { outcome, finding } = operatorJudge({ pinnedCsv: V1 }, {}, { task }).at(0, cluster);

  expect(outcome).toBe('failed');
  expect(finding).toContain(
    `approving InstallPlan next for ${V1} failed: installplans.operators.coreos.com "next" is forbidden`,
  );
});

test('a user who may read neither Deployments nor CRDs has the word of the CSV', () => {
  const refuse = (type: string) =>
    /^(Deployment|CustomResourceDefinition)/.test(type) ? 'Error from server (Forbidden): no' : undefined;
  const cluster = [
    group(),
    subscription('cider', following(V1)),
    csv(V1, { phase: 'Succeeded' }, { ...WITH_CRD, ...WITH_DEPLOYMENT }),
  ];

  expect(operatorJudge({}, {}, { refuse }).at(0, cluster).outcome).toBe('ready');
});

test('a Subscription that is deleted under the gate never passes', () => {
  expect(operatorJudge().at(0, [group(), csv(V1), olm('Subscription', 'other')]).finding).toContain(
    'it has been deleted',
  );
});
