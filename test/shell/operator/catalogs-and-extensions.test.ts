import { holds, NS, olm } from './scene';
import { applied, Judge } from '../../support/judge';

const connected = (lastObservedState: string, address = 'shelf:50051'): any => ({
  connectionState: { lastObservedState, address },
});
const source = (spec: any, status?: any): any => olm('CatalogSource', 'shelf', { spec, status });
const progressing = (reason: string, message?: string, observedGeneration = 2): any => ({
  ...holds('Progressing', reason, message),
  observedGeneration,
});

function v1(kind: string, spec: any, ...conditions: any[]): any {
  const status = { conditions, install: { bundle: { name: 'loquat.v1' } } };
  return {
    apiVersion: 'olm.operatorframework.io/v1',
    kind,
    metadata: { name: 'loquat', uid: kind, generation: 2 },
    spec,
    status,
  };
}

const extension = (...conditions: any[]): any => v1('ClusterExtension', { namespace: NS }, ...conditions);
const catalog = (...conditions: any[]): any => v1('ClusterCatalog', {}, ...conditions);

function catalogPod(image: string): any {
  const metadata = { name: 'shelf-1', namespace: NS, labels: { 'olm.catalogSource': 'shelf' } };
  const status = { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] };
  return { apiVersion: 'v1', kind: 'Pod', metadata, spec: { containers: [{ name: 'server', image }] }, status };
}

const INSTALLED = holds('Installed', 'Succeeded');
const SERVING = holds('Serving', 'Available');
const NO_BUNDLES = progressing('Retrying', 'no bundles found for package "loquat"');

test.each<[string, any[], string, number, string?]>([
  ['a connected CatalogSource', [source({ address: 'shelf:50051' }, connected('READY'))], 'ready', 0],
  [
    'one that is still connected to its old address',
    [source({ address: 'new:50051' }, connected('READY'))],
    'waiting',
    500,
  ],
  ['one with no status', [source({ address: 'shelf:50051' })], 'waiting', 500],
  [
    'one that does not answer',
    [source({ address: 'shelf:50051' }, connected('TRANSIENT_FAILURE'))],
    'failed',
    121,
    'TRANSIENT_FAILURE to shelf:50051',
  ],
  [
    'one with an invalid spec',
    [source({}, { reason: 'SpecInvalidError', message: 'image and address unset' })],
    'failed',
    16,
    'address unset',
  ],
  [
    'one whose pod has its image',
    [source({ image: 'shelf:2' }, connected('READY')), catalogPod('shelf:2')],
    'ready',
    0,
  ],
  [
    'one whose pod has the old image',
    [source({ image: 'shelf:2' }, connected('READY')), catalogPod('shelf:1')],
    'waiting',
    20,
  ],
  ['a served ClusterCatalog', [catalog(progressing('Succeeded'), SERVING)], 'ready', 0],
  [
    'one that serves the old image',
    [catalog(progressing('Retrying', 'manifest unknown'), SERVING)],
    'failed',
    121,
    'manifest unknown',
  ],
  ['an installed ClusterExtension', [extension(progressing('Succeeded'), INSTALLED)], 'ready', 2],
  ['one whose status is of the spec before', [extension(progressing('Succeeded', '', 1), INSTALLED)], 'waiting', 500],
  ['one that is rolling out', [extension(progressing('RollingOut'), INSTALLED)], 'waiting', 500],
  [
    'one that is blocked',
    [extension({ ...progressing('Blocked', 'bad config'), status: 'False' })],
    'failed',
    0,
    'Blocked: bad config',
  ],
  [
    'one with no such version',
    [extension(NO_BUNDLES, INSTALLED), catalog(SERVING)],
    'failed',
    16,
    'catalogs searched: loquat',
  ],
  [
    'one whose catalog is not served yet',
    [extension(NO_BUNDLES), catalog()],
    'failed',
    121,
    'stage\tClusterCatalog loquat',
  ],
  [
    'one with an unsupported bundle',
    [extension(progressing('Retrying', 'unsupported bundle: no'))],
    'failed',
    16,
    'use OperatorSubscription',
  ],
  [
    'one without its account',
    [extension(progressing('Retrying', 'service account "x" not found'))],
    'failed',
    16,
    'serviceAccountName',
  ],
  ['one with a fault that may heal', [extension(progressing('Retrying', 'i/o timeout'))], 'failed', 121, 'i/o timeout'],
])('%s', (_, objects, outcome, end, text = '') => {
  const judge = new Judge([{ ...applied(objects[0]), applied: false }]);
  const seconds = [...new Set([0, end - 1, end])].filter((second) => second >= 0);

  const rounds = seconds.map((second) => judge.at(second, objects));

  expect(rounds.map((round) => round.outcome)).toEqual([...seconds.slice(1).map(() => 'waiting'), outcome]);
  expect(rounds.at(-1)!.finding).toContain(text);
});
