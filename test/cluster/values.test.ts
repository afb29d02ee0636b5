import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { DataResource, TerraformOutput } from 'cdktf';
import { ClusterValue, Gate, HostScript, SecretValue, Source, ToolDeployment } from '../../lib';
import {
  api,
  apiPath,
  clusterTest,
  configMap,
  createNamespace,
  ENGINES,
  faultProxy,
  onCleanUp,
  placeIn,
  Project,
  seconds,
  tool,
} from '../support';
import { DOMAIN, OpenShift } from '../support/openshift';

const AWKWARD = 'a"b\\c ${d} %{e} & é\n\tlast\n';
const base64 = (text: string) => Buffer.from(text).toString('base64');
const outputsOf = (project: Project) =>
  Object.fromEntries(
    Object.entries<any>(JSON.parse(readFileSync(project.stateFile, 'utf8')).outputs).map(([name, { value }]) => [
      name,
      value,
    ]),
  );

for (const engine of ENGINES) {
  clusterTest(
    `${engine}${engine === 'tofu' ? ', from HCL' : ''}: a value is waited for, feeds a resource, follows its tool, and needs no cluster to plan or destroy`,
    async () => {
      const name = await createNamespace('value');
      const proxy = await faultProxy();
      const service = {
        apiVersion: 'v1',
        kind: 'Service',
        metadata: { namespace: name, name: 'front' },
        spec: { type: 'LoadBalancer', ports: [{ port: 80 }] },
      };
      await api.create(service);
      const project = new Project({ engine });
      const synth = (text: string) =>
        project[engine === 'tofu' ? 'synthHcl' : 'synth']((stack) => {
          const namespace = placeIn(stack, name, { kubeconfigPath: proxy.kubeconfig });
          const settings = tool(namespace, 'settings', [configMap('settings', { text })]);
          const address = ClusterValue.loadBalancerAddress(stack, 'address', { namespace, name: 'front' });
          const field = new ClusterValue(stack, 'field', {
            namespace,
            target: { kind: 'ConfigMap', name: 'settings' },
            jsonPath: '{.data.text}',
            dependsOn: [settings],
          });
          new TerraformOutput(stack, 'url', {
            value: new DataResource(stack, 'record', { input: { url: `https://${address.value}/` } }).output,
          });
          new TerraformOutput(stack, 'text', { value: field.value });
        });
      synth('first');

      const running = project.start('apply');
      await running.waitFor(/Service front: it has no address/);
      await api.patchStatus(service, { loadBalancer: { ingress: [{ ip: '192.0.2.7' }] } });
      expect((await running.done).output).toContain('Apply complete');
      expect(outputsOf(project)).toEqual({ url: { url: 'https://192.0.2.7/' }, text: 'first' });

      synth(AWKWARD);
      await api.delete(service);
      await project.mustApply();
      expect(outputsOf(project)).toEqual({ url: { url: 'https://192.0.2.7/' }, text: AWKWARD });

      // As on another runner, after the cluster has gone.
      proxy.cut();
      rmSync(join(project.stackDir, '.terraform', 'kube-install'), { recursive: true });
      expect(await project.plan()).toMatchObject({ code: 0 });
      await project.mustDestroy({ env: { KUBE_INSTALL_SKIP_REMOVAL: '1' } });
    },
  );
}

clusterTest(
  "a Route's generated host and an Ingress's address come back, from stand-ins for OpenShift and its router",
  async () => {
    const [openShift, name] = await Promise.all([OpenShift.start(), createNamespace('route')]);
    openShift.router.serveIngresses(name);
    const project = new Project({ env: openShift.env() });
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      const backend = { service: { name: 'web', port: { number: 80 } } };
      const web = tool(namespace, 'web', [
        {
          apiVersion: 'route.openshift.io/v1',
          kind: 'Route',
          metadata: { name: 'web' },
          spec: { to: { kind: 'Service', name: 'web' } },
        },
        {
          apiVersion: 'networking.k8s.io/v1',
          kind: 'Ingress',
          metadata: { name: 'web' },
          spec: { rules: [{ host: 'web.test', http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }] },
        },
      ]);
      const props = { namespace, name: 'web', dependsOn: [web] };
      new TerraformOutput(stack, 'route', { value: ClusterValue.routeHost(stack, 'host', props).value });
      new TerraformOutput(stack, 'ingress', { value: ClusterValue.ingressAddress(stack, 'address', props).value });
    });
    await project.mustApply();
    expect(outputsOf(project)).toEqual({ route: `web-${name}.${DOMAIN}`, ingress: DOMAIN });
  },
);

clusterTest('a value that does not come ends at its deadline, and a bad path at once', async () => {
  const name = await createNamespace('novalue');
  const project = new Project();
  project.synth((stack) => {
    const common = { namespace: placeIn(stack, name), target: { kind: 'ServiceAccount', name: 'default' } };
    new ClusterValue(stack, 'bad', { ...common, jsonPath: '{.metadata[}' });
    new ClusterValue(stack, 'empty', { ...common, jsonPath: '{.secrets[0].name}', timeout: seconds(30) });
  });
  const { code, output } = await project.apply();
  expect(code).toBe(1);
  expect(output).toMatch(/bad has no value after.*\n.*\n.*error parsing jsonpath.*\n.*correct jsonPath/);
  expect(output).toMatch(/empty has no value after \d+s \(limit 30s\)\n.*\n.*\{\.secrets\[0\]\.name\} is empty/);
});

clusterTest(
  'a generated Secret feeds manifests, Helm values, a gate and a script, and enters no state or output',
  async () => {
    const name = await createNamespace('generated');
    const marker = 'generated-marker-4471';
    const password = `${marker} ${AWKWARD}`;
    const headers: unknown[] = [];
    const server = createServer((request, response) => (headers.push(request.headers.authorization), response.end()));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onCleanUp(() => server.close());
    const project = new Project();
    project.write('chart/Chart.yaml', 'apiVersion: v2\nname: chart\nversion: 1.0.0\n');
    project.write(
      'chart/templates/map.yaml',
      'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: chart}\ndata: {pass: {{ toJson .Values.pass }} }\n',
    );
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      const generated = new SecretValue(stack, 'password', { namespace, name: 'generated', key: 'db.password' });
      const own = new SecretValue(stack, 'token', { namespace, name: 'own', key: 'token' });
      const secret = (id: string, content: object) => ({
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name: id },
        ...content,
      });
      tool(namespace, 'copy', [
        secret('copy', { data: { raw: generated.base64 }, stringData: { url: `db://app:${generated.value}@db` } }),
      ]);
      tool(namespace, 'maker', [secret('own', { data: { token: base64('made-by-this-step') } })], {
        gates: [
          Gate.http({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, bearerToken: own.value }),
        ],
      });
      new ToolDeployment(stack, 'chart', {
        namespace,
        source: Source.helm({ chart: join(project.dir, 'chart'), values: { pass: generated.value } }),
      });
      new HostScript(stack, 'script', {
        script: 'printf %s "$PASS" >"$FILE"; printf "it is %s" "$PASS"',
        environment: { FILE: join(project.dir, 'seen') },
        secrets: { PASS: generated.value },
      });
    });

    const running = project.start('apply');
    await running.waitFor(/Secret generated: never appeared/);
    await api.create({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { namespace: name, name: 'generated' },
      stringData: { 'db.password': password },
    });
    const { output } = await running.done;

    expect(output).toContain('Apply complete');
    expect((await api.get(apiPath('v1', 'secrets', name, 'copy'))).data).toEqual({
      raw: base64(password),
      url: base64(`db://app:${password}@db`),
    });
    expect((await api.get(apiPath('v1', 'configmaps', name, 'chart'))).data).toEqual({ pass: password });
    expect(readFileSync(join(project.dir, 'seen'), 'utf8')).toBe(password);
    expect(headers).toEqual(['Bearer made-by-this-step']);
    expect(output).toContain('it is (secret)');
    for (const form of [marker, base64(password)])
      expect(output + readFileSync(project.stateFile, 'utf8')).not.toContain(form);
  },
);
