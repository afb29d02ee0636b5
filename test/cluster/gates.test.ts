import * as http from 'node:http';
import * as https from 'node:https';
import { AddressInfo } from 'node:net';
import { TerraformVariable } from 'cdktf';
import { Gate, HealthGate } from '../../lib';
import {
  api,
  clusterTest,
  configMap,
  containerTest,
  crd,
  createNamespace,
  deployment,
  onCleanUp,
  placeIn,
  podTemplate,
  Project,
  reportsOf,
  seconds,
  tool,
} from '../support';
import { selfSigned } from '../support/certificates';

async function listen(server: http.Server, port = 0): Promise<number> {
  await new Promise<void>((resolve) => server.listen(port, '127.0.0.1', resolve));
  onCleanUp(() => void server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

const matching = (...patterns: RegExp[]) => patterns.map((it) => expect.stringMatching(it));

clusterTest('http and tcp pass when they should, and tell their failures apart', async () => {
  const tls = selfSigned('IP:127.0.0.1');
  const port = await listen(
    https.createServer(tls, (request, response) => {
      if (request.url === '/moved') response.writeHead(302, { location: '/open' }).end();
      else if (
        request.url === '/open' ||
        (request.headers.authorization === 'Bearer marker-token' && request.headers['x-key'] === 'a "b"')
      )
        response.end('{"status":"UP"}');
      else response.writeHead(401).end(`who is ${request.headers.authorization}?`);
    }),
  );
  const url = `https://127.0.0.1:${port}`;
  const caCertificate = tls.cert;
  const project = new Project();
  project.synth((stack) => {
    const bearerToken = new TerraformVariable(stack, 'token', { sensitive: true }).stringValue;
    const gate = (id: string, ...gates: Gate[]) =>
      new HealthGate(stack, id, { gates, timeout: seconds(id === 'passes' ? 120 : 40) });
    gate(
      'passes',
      Gate.http({ url, caCertificate, bearerToken, headers: { 'X-Key': 'a "b"' }, bodyContains: '"UP"' }),
      Gate.http({ url, insecure: true, status: 401 }),
      Gate.http({ url: `${url}/moved`, caCertificate, followRedirects: true, bodyEquals: '{"status":"UP"}' }),
      Gate.tcp({ host: '127.0.0.1', port }),
    );
    // curl itself refuses to resolve this name, so no query leaves the machine.
    gate('a', Gate.http({ url: 'http://orchard.onion/' }));
    gate('b', Gate.http({ url: 'http://127.0.0.1:1/' }));
    gate('c', Gate.http({ url }));
    gate('d', Gate.http({ url, caCertificate, bearerToken }));
    gate('e', Gate.http({ url: `${url}/open`, caCertificate, bodyEquals: 'UP' }));
    gate('f', Gate.http({ url: `${url}/open`, caCertificate, bodyContains: 'READY', failOn: ['"UP"'] }));
    gate('g', Gate.tcp({ host: '127.0.0.1', port: 1 }));
  });
  const { output } = await project.apply({ vars: { token: 'marker-token' } });
  expect(reportsOf(output)).toEqual(
    matching(
      /cause: {2}DNS failure/,
      /cause: {2}connection refused/,
      /cause: {2}TLS error: .*self.signed/,
      /cause: {2}wrong status: 401, not 2xx\n +seen: +body: who is Bearer \(secret\)\?/,
      /cause: {2}wrong body: it is not "UP"/,
      /cause: {2}the answer says "UP"/,
      /stage: {2}TCP 127.0.0.1:1\n +cause: {2}connection refused/,
    ),
  );
  expect(output).not.toContain('marker-token');
});

containerTest(
  "service and logLine see what a pod answers and says, and list a sick /healthz's failed checks",
  async () => {
    const name = await createNamespace('service');
    const sick = String.raw`#!/bin/sh\nprintf "HTTP/1.0 500 Sick\\r\\nContent-Type: text/plain\\r\\n\\r\\n[+]ping ok\\n[-]etcd failed: reason withheld\\nhealthz check failed\\n"\n`;
    const command = `mkdir /tmp/cgi-bin; cd /tmp; echo ok >healthz; printf '${sick}' >cgi-bin/healthz; chmod +x cgi-bin/*; echo "listening now"; exec httpd -f -p 8080`;
    const service = (id: string, app: string, targetPort = 8080) => ({
      apiVersion: 'v1',
      kind: 'Service',
      metadata: { name: id },
      spec: { selector: { app }, ports: [{ name: 'web', port: 80, targetPort }] },
    });
    const project = new Project();
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      const web = tool(
        namespace,
        'web',
        [
          deployment('web', { command, probe: { tcpSocket: { port: 8080 } } }),
          service('web', 'web'),
          service('empty', 'none'),
          service('shut', 'web', 81),
        ],
        {
          gates: [
            Gate.service({ name: 'web', port: 80, path: '/healthz', bodyEquals: 'ok' }),
            Gate.service({ name: 'web', portName: 'web', path: '/nothing', status: 404, bodyContains: 'Not Found' }),
            Gate.logLine({ selector: 'app=web', contains: 'listening' }),
            Gate.command({
              script: '[ "$(kubectl -n "$HOME_NAMESPACE" get service web -o name)" = service/web ]',
              environment: { HOME_NAMESPACE: name },
            }),
            Gate.exists({ kind: 'Secret', name: 'nice-to-have', optional: true, timeout: seconds(2) }),
          ],
        },
      );
      const gate = (id: string, it: Gate) =>
        new HealthGate(stack, id, { namespace, dependsOn: [web], gates: [it], timeout: seconds(60) });
      gate('a', Gate.service({ name: 'web', port: 80, path: '/cgi-bin/healthz', bodyContains: 'ok' }));
      gate('b', Gate.service({ name: 'empty', port: 80, status: 503 }));
      gate('c', Gate.service({ name: 'shut', port: 80, status: 503 }));
      gate('d', Gate.logLine({ selector: 'app=web', contains: 'started', failOn: ['listening'] }));
    });
    const { output } = await project.apply();
    expect(output).toContain('warning: going on without the optional gate Secret nice-to-have');
    expect(reportsOf(output)).toEqual(
      matching(
        /cause: {2}wrong status: 500, not 2xx; failing: \[-\]etcd failed: reason withheld\n[^]*\| listening now/,
        /cause: {2}no ready pod is behind that port/,
        /cause: .*connection refused/,
        /cause: {2}the log of pod web-\S+ says listening/,
      ),
    );
  },
);

clusterTest('case 8: a gate waits for what is not there yet, and tells "never appeared" from "not ready"', async () => {
  const name = await createNamespace('juicer');
  const pod = (app: string, spec?: object) => {
    const template = podTemplate(app, {
      pod: spec,
      container: { readinessProbe: { exec: { command: ['true'] }, periodSeconds: 2, timeoutSeconds: 10 } },
    });
    return {
      apiVersion: 'v1',
      kind: 'Pod',
      ...template,
      metadata: { ...template.metadata, name: app, namespace: name },
    };
  };
  await api.create(pod('stuck', { nodeSelector: { no: 'where' } }));
  const project = new Project();
  project.synth((stack) => {
    const namespace = placeIn(stack, name);
    for (const app of ['juicer', 'never', 'stuck']) {
      new HealthGate(stack, app, {
        namespace,
        gates: [Gate.rollout({ kind: 'Pod', selector: `app=${app}` })],
        timeout: seconds(app === 'juicer' ? 150 : 45),
      });
    }
  });
  const run = project.start('apply');
  await run.waitFor(/app=juicer: never appeared/);
  await api.create(pod('juicer'));
  expect(reportsOf((await run.done).output)).toEqual(
    matching(
      new RegExp(`stage: {2}Pod with labels app=never\n +cause: {2}never appeared in namespace ${name}`),
      /stage: {2}Pod stuck\n +cause: .*cannot be scheduled/,
    ),
  );
});

clusterTest(
  'case 10: a webhook that cannot be reached or trusted is waited for, and one that denies is final',
  async () => {
    const name = await createNamespace('webhook');
    const [right, wrong] = [selfSigned('IP:127.0.0.1'), selfSigned('IP:127.0.0.1')];
    const server = https.createServer(wrong, async (request, response) => {
      const { apiVersion, kind, request: review } = JSON.parse(Buffer.concat(await request.toArray()).toString());
      const verdict = { uid: review.uid, allowed: review.name !== 'rotten', status: { message: 'no rotten crates' } };
      response
        .setHeader('content-type', 'application/json')
        .end(JSON.stringify({ apiVersion, kind, response: verdict }));
    });
    const port = await listen(server);
    await new Promise((resolve) => server.close(resolve));
    const group = `${name}.test`;
    const webhook = {
      name: `crates.${group}`,
      clientConfig: { url: `https://127.0.0.1:${port}/`, caBundle: btoa(right.cert) },
      rules: [{ apiGroups: [group], apiVersions: ['v1'], resources: ['crates'], operations: ['CREATE'] }],
      admissionReviewVersions: ['v1'],
      sideEffects: 'None',
    };
    for (const it of [
      crd(group, 'Crate'),
      {
        apiVersion: 'admissionregistration.k8s.io/v1',
        kind: 'ValidatingWebhookConfiguration',
        metadata: { name },
        webhooks: [webhook],
      },
    ]) {
      await api.create(it);
      onCleanUp(() => api.delete(it));
    }
    const crate = (id: string) => ({ apiVersion: `${group}/v1`, kind: 'Crate', metadata: { name: id } });
    const project = new Project();
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      const admits = new HealthGate(stack, 'admits', {
        namespace,
        gates: [Gate.admits({ manifest: crate('trial') })],
        grace: seconds(0),
      });
      const fresh = tool(namespace, 'fresh', [crate('fresh')], { grace: seconds(0) });
      tool(namespace, 'rotten', [configMap('label'), crate('rotten')], { dependsOn: [fresh, admits] });
    });
    const run = project.start('apply');
    await Promise.all([
      run.waitFor(/applying Crate .*connection refused/),
      run.waitFor(/admission of Crate .*connection refused/),
    ]);
    await listen(server, port);
    await run.waitFor(/applying Crate .*x509/);
    server.setSecureContext(right);
    expect(reportsOf((await run.done).output)).toEqual(
      matching(/stage: {2}applying Crate \S+rotten\n +cause: .*denied the request: no rotten crates/),
    );
    expect((await api.list(`/apis/${group}/v1/namespaces/${name}/crates`)).map((it) => it.metadata.name)).toEqual([
      'fresh',
    ]);
  },
);

clusterTest('a port is probed by a curl that has no telnet', async () => {
  const [open, closed] = [https.createServer(), https.createServer()];
  const ports = [await listen(open), await listen(closed)];
  await new Promise((resolve) => closed.close(resolve));
  const project = new Project();
  const minimal = project.write(
    'bin/curl',
    `#!/bin/sh\nPATH='${process.env.PATH}' exec curl --proto =http,https "$@"\n`,
    0o755,
  );
  project.synth((stack) =>
    ports.forEach((port, index) => {
      const gates = [Gate.tcp({ host: '127.0.0.1', port })];
      new HealthGate(stack, ['open', 'closed'][index], { gates, timeout: seconds(index ? 10 : 100) });
    }),
  );
  const { output } = await project.apply({ env: { PATH: `${minimal.replace(/\/curl$/, '')}:${process.env.PATH}` } });
  expect(reportsOf(output)).toEqual([expect.stringMatching(/closed is not healthy/)]);
  expect(output).not.toContain('curl cannot make the request');
});
