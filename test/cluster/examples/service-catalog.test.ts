import { connect } from 'node:net';
import { createServer } from 'node:tls';
import { serviceCatalog } from '../../../examples/service-catalog/service-catalog';
import { api, containerTest, createNamespace, eventually, NODE_IP, podTemplate, Project, seconds } from '../../support';
import { selfSigned } from '../../support/certificates';
import { listen } from '../../support/listen';
import { reportBy } from '../../support/operators';
import { serve, shared, vendorCrd } from '../../support/vendors';

// Answers /healthz as a Kubernetes API server does, by whether its etcd takes a connection.
const HEALTHZ = `
while read -r line && [ \${#line} -gt 1 ]; do :; done
if nc -w 1 127.0.0.1 "$ETCD_PORT" -e true 2>/dev/null; then
  printf 'HTTP/1.0 200 OK\\r\\n\\r\\nok'
else
  echo "grpc: dial tcp 127.0.0.1:$ETCD_PORT: connection refused" >>/tmp/log
  printf 'HTTP/1.0 500 Internal Server Error\\r\\nContent-Type: text/plain\\r\\n\\r\\n[+]ping ok\\n[-]etcd failed: reason withheld\\nhealthz check failed\\n'
fi`;

/** Busybox has no TLS server, so a pod passes its TLS port to this one, which hands the plain text back to the pod. */
const shop = shared(async () => {
  await serve(vendorCrd('servicecatalog.k8s.io/v1beta1', 'ClusterServiceBroker', 'Cluster'));
  const broker = await api.apply({
    apiVersion: 'servicecatalog.k8s.io/v1beta1',
    kind: 'ClusterServiceBroker',
    metadata: { name: 'template-service-broker' },
    spec: {},
  });
  await api.patchStatus(broker, { conditions: [{ type: 'Ready', status: 'True', reason: 'FetchedCatalog' }] });
  return listen(
    createServer(selfSigned('DNS:apiserver'), (client) => {
      const pod = connect(8080, client.remoteAddress);
      pod
        .on('error', () => client.destroy())
        .pipe(client.on('error', () => pod.destroy()))
        .pipe(pod);
    }),
    NODE_IP,
  );
});

async function install(etcdPort: number): Promise<string> {
  const [namespace, tlsPort] = [await createNamespace('catalog'), await shop()];
  const command = `nc -ll -p 2379 -e true & nc -ll -p 8080 -e sh -c "$HEALTHZ" & nc -ll -p 6443 -e nc ${NODE_IP} ${tlsPort} & touch /tmp/log; tail -f /tmp/log`;
  const env = [
    { name: 'HEALTHZ', value: HEALTHZ },
    { name: 'ETCD_PORT', value: String(etcdPort) },
  ];
  const readinessProbe = { tcpSocket: { port: 2379 }, periodSeconds: 2 };
  const daemonSets = await Promise.all(
    ['apiserver', 'controller-manager'].map((name) =>
      api.create({
        apiVersion: 'apps/v1',
        kind: 'DaemonSet',
        metadata: { name, namespace },
        spec: {
          selector: { matchLabels: { app: name } },
          template: podTemplate(name, { command, container: { env, readinessProbe } }),
        },
      }),
    ),
  );
  const spec = { selector: { app: 'apiserver' }, ports: [{ name: 'secure', port: 443, targetPort: 6443 }] };
  await api.create({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'apiserver', namespace }, spec });
  for (const it of daemonSets)
    await eventually(async () => (await api.get(it)).status.numberReady === 1, { timeout: 200_000 });
  return namespace;
}

containerTest('a catalog that points at the wrong etcd fails with the failed check and its log', async () => {
  const catalogNamespace = await install(4001);
  const project = new Project();
  project.synth((stack) => serviceCatalog(stack, { catalogNamespace, timeout: seconds(40) }));

  const result = await project.apply();

  expect(result.code).toBe(1);
  expect(reportBy(result, 'catalog')).toMatch(
    /stage: +GET \/healthz on Service apiserver:443\n +cause: +wrong status: 500, not 200; failing: \[-\]etcd failed/,
  );
  expect(reportBy(result, 'catalog')).toContain('dial tcp 127.0.0.1:4001: connection refused');
});

containerTest('a healthy catalog and broker pass', async () => {
  const namespace = await install(2379);
  const project = new Project();
  project.synth((stack) =>
    serviceCatalog(stack, { catalogNamespace: namespace, brokerNamespace: namespace, timeout: seconds(120) }),
  );

  const { output } = await project.mustApply();

  // The broker is optional, so its failure would only warn.
  expect(output).not.toContain('warning:');
});
