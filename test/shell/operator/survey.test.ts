import { annotated, csv, following, group, NS, olm, operatorJudge, subscription, version } from './scene';
import { AWKS, describeEach } from '../../support';
import { Round } from '../../support/judge';

const [V1, V2] = ['1.0.0', '1.1.0'].map((number) => version('cider', number));
const ORCHARD = { 'catalog.name': 'orchard', 'catalog.namespace': 'olm' };

/** A row of operator/package.tmpl. */
const offer = (catalog: string, channel: string, supported = 'OwnNamespace AllNamespaces '): string =>
  `${catalog}\tfast\t${channel}\t${V2}\t${supported}\t${V2} ${V1} \n`;
const catalog = (namespace: string, name: string): any => olm('CatalogSource', name, { metadata: { namespace } });

interface Scene {
  readonly props?: Record<string, string>;
  readonly objects?: any[];
  /** The package's rows. Without any, the package server is down. */
  readonly offers?: string[];
  readonly names?: string[];
  readonly awk?: string[];
}

/** The survey's verdict once any doubt has lasted long enough. */
function survey({ props, objects = [], offers, names = [], awk }: Scene): Round {
  const task = (name: string) =>
    offers
      ? { out: name === 'package' ? offers.join('') : names.map((it) => `olm/orchard\t${it}\n`).join('') }
      : { status: 1 };
  const judge = operatorJudge(props, { rule: 'operator-survey' }, { task, awk });
  const first = judge.at(0, objects);
  return first.outcome === 'waiting' ? judge.at(16, objects) : first;
}

test.each<[string, Scene, string]>([
  [
    'the catalog and default channel',
    { offers: [offer('olm/orchard', 'slow'), offer('olm/orchard', 'fast')] },
    'olm/orchard, channel fast',
  ],
  [
    'of two catalogs, the one with the channel',
    {
      props: { channel: 'slow' },
      offers: [offer('openshift-marketplace/red', 'slow'), offer('openshift-marketplace/green', 'fast')],
    },
    'openshift-marketplace/red, channel slow',
  ],
  [
    'a package that its catalog does not list',
    { props: ORCHARD, offers: [], names: ['perry-operator'] },
    'olm/orchard',
  ],
  ['a given catalog without PackageManifests', { props: ORCHARD }, 'olm/orchard, default channel'],
  [
    'the only catalog without PackageManifests',
    { objects: [catalog('openshift-marketplace', 'mirror')] },
    'openshift-marketplace/mirror',
  ],
  [
    'a pinned version that is installed and has left the catalog',
    {
      props: { pinnedCsv: 'cider-operator.v0.9.0' },
      offers: [offer('olm/orchard', 'stable')],
      objects: [subscription('cider', following('cider-operator.v0.9.0')), csv('cider-operator.v0.9.0')],
    },
    'olm/orchard, channel stable',
  ],
  [
    "an older pin, whatever the modes of the channel's head",
    { props: { pinnedCsv: V1 }, offers: [offer('olm/orchard', 'fast', 'AllNamespaces')], objects: [group()] },
    'olm/orchard',
  ],
])('takes %s', (_, scene, choice) => {
  expect(survey(scene)).toMatchObject({ outcome: 'ready', printed: expect.stringContaining(`from catalog ${choice}`) });
});

test.each<[string, Scene, string]>([
  [
    'case 18: a wrong channel',
    { props: { ...ORCHARD, channel: 'steady' }, offers: [offer('olm/orchard', 'fast'), offer('olm/orchard', 'slow')] },
    'has no channel steady\nhelp\tset channel to one of: fast (default), slow',
  ],
  [
    'a wrong pin',
    { props: { pinnedCsv: 'cider-operator.v1.0.5' }, offers: [offer('olm/orchard', 'fast')] },
    `set pinnedCsv to one of: ${V2}, ${V1}`,
  ],
  [
    'the wrong catalog',
    { props: ORCHARD, offers: [offer('olm/grove', 'fast')], names: ['perry-operator'] },
    'set catalog to one that does: olm/grove',
  ],
  [
    'an ambiguous catalog',
    { offers: [offer('olm/grove', 'fast'), offer('olm/orchard', 'fast')] },
    'several catalogs offer cider-operator: olm/grove, olm/orchard',
  ],
  [
    'an unknown catalog',
    { objects: [catalog('olm', 'orchard'), catalog(NS, 'shelf')] },
    'set catalog to one of: barn/shelf, olm/orchard',
  ],
  [
    'case 19: two groups',
    { props: ORCHARD, objects: [group('house-group'), group('second')] },
    '(house-group, second)',
  ],
  [
    'case 20: an unsupported mode',
    { props: { 'installMode.type': 'OwnNamespace' }, offers: [offer('olm/orchard', 'fast', 'AllNamespaces ')] },
    'install mode OwnNamespace; it supports AllNamespaces',
  ],
  [
    'a package with no mode to choose',
    { offers: [offer('olm/orchard', 'fast', 'SingleNamespace ')] },
    'it supports SingleNamespace',
  ],
  [
    "a mode that another stack's group does not have",
    {
      props: { ...ORCHARD, 'installMode.type': 'AllNamespaces' },
      objects: [group('kube-install', annotated({ 'created-by': 'them' }))],
    },
    'installMode is AllNamespaces, and OperatorGroup kube-install is OwnNamespace',
  ],
  [
    'a downgrade',
    { props: { pinnedCsv: V1 }, objects: [subscription('cider', following(V2)), csv(V2)] },
    'OLM cannot downgrade',
  ],
  [
    "another package's Subscription of that name",
    { objects: [subscription('cider', {}, { name: 'perry-operator' })] },
    'is for the package perry-operator',
  ],
])('refuses %s', (_, scene, text) => {
  expect(survey(scene)).toMatchObject({ outcome: 'failed', finding: expect.stringContaining(text) });
});

describeEach(AWKS, ({ command: awk }) => {
  test('a wrong package lists the nearest names', () => {
    const names = [
      'argocd',
      'cert-manager',
      'cider-operator',
      'etcd',
      'perry-operator',
      'quince-operator',
      'zookeeper',
    ];

    const { finding } = survey({ props: { packageName: 'cidre-operator' }, offers: [], names, awk });

    expect(finding).toMatch(/the nearest names are: cider-operator(, [\w-]+){4}\n/);
  });
});
