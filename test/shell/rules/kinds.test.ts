import { condition, event, object, table } from './objects';

const withConditions =
  (apiVersion: string, kind: string) =>
  (...conditions: object[]) => [object(apiVersion, kind, { status: { conditions } })];

describe('PersistentVolumeClaim', () => {
  const claim = (phase: string, annotations?: object) =>
    object('v1', 'PersistentVolumeClaim', {
      metadata: { annotations },
      spec: { storageClassName: 'press' },
      status: { phase },
    });
  const pending = claim('Pending');
  const lazy = object('storage.k8s.io/v1', 'StorageClass', {
    metadata: { namespace: undefined },
    volumeBindingMode: 'WaitForFirstConsumer',
  });
  table([
    ['bound', [claim('Bound')], 'ready'],
    ['lost', [claim('Lost')], 'hopeless', /lost/],
    ['waits for a consumer, says its event', [pending, event(pending, 'WaitForFirstConsumer', 'waiting')], 'ready'],
    ['waits for a consumer, says its class', [pending, lazy], 'ready'],
    [
      'has a consumer, and is still not bound',
      [claim('Pending', { 'volume.kubernetes.io/selected-node': 'n' }), lazy],
      'pending',
    ],
    [
      'no such class',
      [pending, event(pending, 'ProvisioningFailed', 'storageclass.storage.k8s.io "press" not found')],
      'suspect',
      /"press" not found/,
    ],
    [
      'no volume fits',
      [pending, event(pending, 'FailedBinding', 'no persistent volumes available')],
      'pending',
      /no persistent volumes/,
    ],
  ]);
});

describe('Service and Ingress', () => {
  const status = { loadBalancer: { ingress: [{ ip: '192.0.2.1' }] } };
  const balancer = object('v1', 'Service', { spec: { type: 'LoadBalancer' } });
  table([
    ['a ClusterIP Service', [object('v1', 'Service', { spec: { type: 'ClusterIP' } })], 'ready'],
    ['a load balancer with an address', [{ ...balancer, status }], 'ready'],
    [
      'a load balancer with none',
      [balancer, event(balancer, 'SyncLoadBalancerFailed', 'out of addresses')],
      'pending',
      /out of addresses[^]*gate: false/,
    ],
    ['an Ingress with an address', [object('networking.k8s.io/v1', 'Ingress', { status })], 'ready'],
    ['an Ingress with none', [object('networking.k8s.io/v1', 'Ingress')], 'pending', /ingress controller/],
  ]);
});

describe('Route', () => {
  const route = (...entries: [string, object][]) => [
    object('route.openshift.io/v1', 'Route', {
      spec: { host: 'a.test' },
      status: { ingress: entries.map(([host, it]) => ({ host, routerName: 'r', conditions: [it] })) },
    }),
  ];
  const taken = condition('Admitted', 'False', 'HostAlreadyClaimed', 'route old already exposes a.test and is older');
  table([
    ['admitted', route(['a.test', condition('Admitted', 'True')]), 'ready'],
    ['admitted by one router of two', route(['a.test', taken], ['a.test', condition('Admitted', 'True')]), 'ready'],
    [
      'admitted for its former host',
      route(['b.test', condition('Admitted', 'True')]),
      'suspect',
      /no router has admitted/,
    ],
    [
      'its host is taken',
      route(['a.test', taken]),
      'hopeless',
      /HostAlreadyClaimed[^]*kubectl -n orchard delete route old\n/,
    ],
  ]);
});

describe('CustomResourceDefinition', () => {
  const crd = withConditions('apiextensions.k8s.io/v1', 'CustomResourceDefinition');
  table([
    ['established', crd(condition('Established', 'True')), 'ready'],
    ['installing', crd(condition('Established', 'False', 'Installing')), 'pending'],
    [
      'its names are taken',
      crd(condition('NamesAccepted', 'False', 'KindConflict', '"Crate" is already in use')),
      'hopeless',
      /already in use/,
    ],
  ]);
});

describe('APIService', () => {
  const service = withConditions('apiregistration.k8s.io/v1', 'APIService');
  table([
    ['available', service(condition('Available', 'True')), 'ready'],
    ['no endpoints', service(condition('Available', 'False', 'MissingEndpoints')), 'pending', /MissingEndpoints/],
  ]);
});

describe('an unknown kind', () => {
  const crate = withConditions('fruit.example/v1', 'Crate');
  table([
    ['no status', [object('fruit.example/v1', 'Crate')], 'ready'],
    ['Ready', crate(condition('Ready', 'True')), 'ready'],
    ['Ready for an older generation', crate({ ...condition('Ready', 'True'), observedGeneration: 0 }), 'pending'],
    [
      'not Ready',
      crate(condition('Ready', 'False', 'Empty', 'no apples')),
      'pending',
      /Ready is False: Empty: no apples/,
    ],
    ['Reconciling', crate(condition('Reconciling', 'True')), 'pending'],
    ['Stalled', crate(condition('Ready', 'False'), condition('Stalled', 'True', 'Rotten')), 'hopeless', /Rotten/],
    [
      'a Service of another group',
      [object('serving.knative.dev/v1', 'Service', { status: { conditions: [condition('Ready', 'False')] } })],
      'pending',
    ],
  ]);
});
