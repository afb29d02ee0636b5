import { TerraformStack, TerraformVariable, Testing } from 'cdktf';
import {
  Catalog,
  CatalogSource,
  ClusterCatalog,
  ClusterExtension,
  Duration,
  INamespace,
  InstallMode,
  InstallPlanApproval,
  NamespaceSetup,
  Olm,
  OperatorSubscription,
  Source,
} from '../../lib';
import { configMap, placeIn, synthesized } from '../support/stacks';

type Define = (stack: TerraformStack, namespace: INamespace) => unknown;

const subscribe =
  (props: object, id = 'cider'): Define =>
  (stack, namespace) =>
    new OperatorSubscription(stack, id, { namespace, packageName: `${id}-operator`, ...props });
const source =
  (props: object): Define =>
  (stack, namespace) =>
    new CatalogSource(stack, 'it', { namespace, name: 'shelf', ...props });
const catalog =
  (props: object): Define =>
  (stack, { cluster }) =>
    new ClusterCatalog(stack, 'it', { cluster, name: 'shelf', image: 'mirror.test/shelf:1', ...props });
const extension =
  (props: object): Define =>
  (stack, namespace) =>
    new ClusterExtension(stack, 'it', { namespace, packageName: 'loquat', ...props });
const both =
  (...parts: Define[]): Define =>
  (stack, namespace) =>
    parts.forEach((define) => define(stack, namespace));
const synth = (define: Define): any => synthesized((stack) => define(stack, placeIn(stack, 'barn')));
const installOf = (config: any, id: string): any =>
  Object.entries(config.resource.null_resource).find(([name]) => name.startsWith(`${id}_`))![1];

test.each<[Define, string]>([
  [
    subscribe({ packageName: 'Cider Operator' }),
    'OperatorSubscription "test/cider": packageName "Cider Operator" is not a valid name',
  ],
  [subscribe({ namespace: undefined }), 'namespace is missing'],
  [subscribe({ channel: '' }), 'channel is missing or empty'],
  [
    subscribe({ pinnedCsv: '1.2.3' }),
    'pinnedCsv is a version; give the name of its CSV, usually "cider-operator.v1.2.3"',
  ],
  [subscribe({ pinnedCsv: 'a.v1', startingCsv: 'a.v1' }), 'pinnedCsv and startingCsv exclude each other'],
  [
    subscribe({ pinnedCsv: 'a.v1', installPlanApproval: InstallPlanApproval.AUTOMATIC }),
    'pinnedCsv and installPlanApproval exclude',
  ],
  [subscribe({ installPlanApproval: 'manual' }), 'installPlanApproval is "manual"'],
  [subscribe({ catalog: 'orchard' }), 'catalog is not a Catalog'],
  [subscribe({ catalog: Catalog.named('orchard', '') }), 'catalog.namespace is missing'],
  [subscribe({ installMode: 'AllNamespaces' }), 'installMode is not an InstallMode'],
  [subscribe({ installMode: InstallMode.namespaces([]) }), 'installMode lists no namespace'],
  [subscribe({ config: { env: [{ name: 'A', value: 'b' }] } }), 'config.env is a list'],
  [subscribe({ config: { nodeSelectors: {} } }), 'config.nodeSelectors is not a setting'],
  [both(subscribe({}), subscribe({ packageName: 'cider-operator' }, 'again')), 'Subscription barn/cider-operator'],
  [
    both(
      subscribe({ installMode: InstallMode.ALL_NAMESPACES }),
      subscribe({ installMode: InstallMode.OWN_NAMESPACE }, 'perry'),
    ),
    'installMode is OwnNamespace, and "test/cider" asks for AllNamespaces in the same namespace',
  ],
  [source({}), 'image or address is missing'],
  [source({ image: 'a', address: 'b:1' }), 'image and address exclude each other'],
  [source({ address: 'http://shelf' }), 'give a host and a port'],
  [source({ address: 'b:1', pollInterval: Duration.minutes(5) }), 'address and pollInterval exclude each other'],
  [catalog({ image: 'shelf' }), 'give a registry and a tag or digest'],
  [catalog({ pollInterval: Duration.seconds(90) }), 'give whole minutes'],
  [catalog({ image: 'mirror.test/shelf@sha256:ab', pollInterval: Duration.minutes(5) }), 'an image with a digest'],
  [extension({ version: 'latest' }), 'version is "latest"'],
  [extension({ catalog: Catalog.COMMUNITY }), 'catalog is not a ClusterCatalog'],
  [
    (stack, { cluster }) => new Olm(stack, 'it', { cluster, manifests: [Source.objects([])] }),
    "add the release's crds.yaml",
  ],
  [
    (stack, { cluster }) => new Olm(stack, 'it', { cluster, manifests: [configMap('a')] }),
    'manifests[0] is not a Source',
  ],
])('refuses bad input %#', (define, message) => {
  expect(() => synth(define)).toThrow(message);
});

test.each(['1.2.3', '>=1.2, <2', '~1.2', '1.x', '^1 || >=3.0.0-rc.1', '>= 1.0.0 <2.0.0'])(
  'takes the version range %s',
  (version) => {
    expect(installOf(synth(extension({ version })), 'it').triggers).toHaveProperty(['ClusterExtension loquat']);
  },
);

test('modes that mean the same, or are in different namespaces, do not conflict', () => {
  const config = synth((stack, namespace) => {
    subscribe({ installMode: InstallMode.OWN_NAMESPACE })(stack, namespace);
    subscribe({ installMode: InstallMode.namespaces(['barn']) }, 'perry')(stack, namespace);
    const other = NamespaceSetup.fromName(stack, 'other', { cluster: namespace.cluster, name: 'other' });
    subscribe({ installMode: InstallMode.ALL_NAMESPACES }, 'quince')(stack, other);
  });

  expect(installOf(config, 'quince').triggers).toHaveProperty(['Subscription other/quince-operator']);
});

test('warns of a pinned operator that shares its namespace', () => {
  const stack = new TerraformStack(Testing.app(), 'test');
  both(subscribe({ pinnedCsv: 'cider-operator.v1.0.0' }), subscribe({}, 'perry'))(stack, placeIn(stack, 'barn'));

  expect(stack.node.findChild('perry').node.metadata).toMatchObject([
    { data: expect.stringContaining('shares its namespace with "test/cider"') },
  ]);
});

test('an operator comes after the catalog that it is given', () => {
  const config = synth((stack, namespace) => {
    const shelf = new CatalogSource(stack, 'shelf', { namespace, name: 'shelf', image: 'shelf:1' });
    subscribe({ catalog: shelf.catalog })(stack, namespace);
    extension({
      catalog: new ClusterCatalog(stack, 'store', { cluster: namespace.cluster, name: 'store', image: 'a.test/b:1' }),
    })(stack, namespace);
  });

  expect(installOf(config, 'cider').depends_on).toContainEqual(expect.stringMatching(/^null_resource\.shelf_/));
  expect(installOf(config, 'it').depends_on).toContainEqual(expect.stringMatching(/^null_resource\.store_/));
});

test('a change of channel, pin or config reruns the step, and a change of timeout does not', () => {
  const triggersOf = (props: object): string => JSON.stringify(installOf(synth(subscribe(props)), 'cider').triggers);
  const changes = [
    {},
    { channel: 'fast' },
    { pinnedCsv: 'a.v1.0.0' },
    { config: { env: { A: '1' } } },
    { config: { env: { A: '2' } } },
  ];

  expect(new Set(changes.map(triggersOf)).size).toBe(changes.length);
  expect(triggersOf({ timeout: Duration.minutes(1) })).toBe(triggersOf({}));
});

test('props may be tokens', () => {
  const config = synth((stack, namespace) => {
    const { stringValue: text, listValue: list, numberValue: number } = new TerraformVariable(stack, 'given', {});
    const installMode = InstallMode.namespaces(list);
    subscribe({ packageName: text, channel: text, pinnedCsv: text, catalog: Catalog.named(text, text), installMode })(
      stack,
      namespace,
    );
    catalog({ image: text, priority: number, pollInterval: Duration.seconds(number) })(stack, namespace);
    new CatalogSource(stack, 'shelf', { namespace, name: text, address: text, pullSecrets: list });
    new ClusterExtension(stack, 'loquat', { namespace, packageName: text, version: text, channels: list });
  });

  expect(JSON.stringify(config.locals)).toContain('var.given');
  expect(JSON.stringify(config)).not.toContain('TfToken');
});
