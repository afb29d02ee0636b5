/** Replays what real OLM did, change by change, through the gate. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { olm, operatorJudge } from './scene';

const FOLDER = join(__dirname, '..', '..', 'recordings', 'olm');
const GRACE = 120;

interface Expected {
  /** The second of the first verdict that ends the wait. Any earlier one would be wrong. */
  readonly ends: [outcome: string, second: number];
  readonly says?: string[];
  readonly tasks?: string[];
  readonly props?: Record<string, string>;
  readonly head?: string;
}

const EXPECTED: Record<string, Expected> = {
  'healthy': { ends: ['ready', 10.6] },
  'dependency': { ends: ['ready', 11.4] },
  'uninstall': { ends: ['ready', 6.3] },
  'late-group': { ends: ['ready', 13.6], says: ['has no OperatorGroup'] },
  'auto-upgrade': {
    ends: ['ready', 16.5],
    props: { startingCsv: 'perry-operator.v1.0.0' },
    head: 'perry-operator.v1.1.0',
  },
  'pinned': {
    ends: ['ready', 12.1],
    props: { pinnedCsv: 'perry-operator.v1.0.0' },
    tasks: ['merge_patch barn InstallPlan.operators.coreos.com/install-ldkzk {"spec":{"approved":true}}'],
  },
  'wrong-channel': {
    ends: ['failed', 4 + 16],
    says: ['no operators found in channel steady', 'help\tcorrect channel'],
  },
  'wrong-package': {
    ends: ['failed', 4 + 16],
    says: ['no operators found in package cidre', 'help\tcorrect packageName'],
  },
  'wrong-catalog': {
    ends: ['failed', 2 + GRACE + 1],
    says: ['stage\tCatalogSource olm/operatorhubio-catalog', 'help\tset catalog to one of: olm/orchard'],
  },
  'missing-dependency': { ends: ['failed', 1 + 16], says: ['requires an operator with package: absent-operator'] },
  'orphan-csv': {
    ends: ['failed', 12 + 16],
    says: ['cider-operator.v1.0.0 is an orphan', 'kubectl -n barn delete clusterserviceversion cider-operator.v1.0.0'],
  },
  'bad-neighbour': { ends: ['failed', 4 + 16], says: ['another Subscription in namespace barn, perry-operator'] },
  'manual-neighbour': {
    ends: ['failed', 12 + GRACE + 1],
    says: ['stage\tInstallPlan install-n4lb7', 'Manual approval holds for the whole namespace: perry-operator'],
  },
  'two-groups': { ends: ['failed', 1 + 16], says: ['2 OperatorGroups (main, second)'] },
  'install-mode': {
    ends: ['failed', 1.4],
    says: ['OwnNamespace InstallModeType not supported', 'help\tset installMode'],
  },
  // The recording has no pods, which is where the cause is.
  'operator-crashes': { ends: ['waiting', 200], says: ['deployment "sloe-operator" not available'] },
};

test('every recording has an expected verdict', () => {
  expect(readdirSync(FOLDER).sort()).toEqual(
    Object.keys(EXPECTED)
      .map((name) => `${name}.jsonl`)
      .sort(),
  );
});

test.each(Object.entries(EXPECTED))('%s', (name, { ends, says = [], tasks = [], props, head }) => {
  const changes = readFileSync(join(FOLDER, `${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const subscribes = changes.filter((change) => change.name.startsWith('subscribe '));
  const specs = subscribes.map((change) => JSON.parse(change.name.slice('subscribe '.length)));
  // The gate is that of the last Subscription, and starts once that exists.
  const packageName = specs.at(-1).name;
  const start = changes.findLastIndex(
    (it) => it.event === 'ADDED' && it.kind === 'Subscription' && it.name === packageName,
  );
  const judge = operatorJudge({ packageName, ...props }, { head }, { grace: GRACE });
  const cluster = new Map<string, any>();
  const quiet = [...new Set([ends[1] - 1, ends[1]])].filter((t) => t > changes.at(-1).t).map((t) => ({ t }));

  let said = '';
  let ended: [string, number] | undefined;
  for (const [index, { t, event, kind, name, status, spec }] of [...changes, ...quiet].entries()) {
    const recorded = spec ?? (kind === 'Subscription' ? specs.findLast((it) => it.name === name) : undefined);
    if (event === 'DELETED') cluster.delete(`${kind}/${name}`);
    else if (event) cluster.set(`${kind}/${name}`, olm(kind, name, { spec: recorded, status }));
    if (index < start) continue;
    const { outcome, printed, finding } = judge.at(Math.floor(t), [...cluster.values()]);
    said += printed;
    if (outcome === 'waiting' && t < ends[1]) continue;
    ended = [outcome, t];
    if (outcome === 'waiting' && ends[0] !== 'waiting' && t === ends[1]) continue;
    said = outcome === 'ready' ? said : finding;
    break;
  }

  expect(ended).toEqual(ends);
  for (const text of says) expect(said).toContain(text);
  expect(judge.tasks).toEqual(tasks);
});
