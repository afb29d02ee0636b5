import { TerraformVariable } from 'cdktf';
import { Cluster, Gate, NamespaceSetup } from '../../lib';
import { clusterTest, configMap, crd, createNamespace, deployment, kubectl, Project, seconds, tool, uniqueName } from '../support';

clusterTest('try', async () => {
  const name = uniqueName('try');
  const from = await createNamespace('from');
  await kubectl(['-n', from, 'create', 'cm', 'cfg', '--from-literal=a=b"c\\d']);
  await kubectl(['-n', from, 'create', 'secret', 'docker-registry', 'icr', '--docker-server=a', '--docker-username=b', '--docker-password=c']);
  const p = new Project();
  p.synth((stack) => {
    const v = new TerraformVariable(stack, 'v', { default: 'x"y\nz', type: 'string', sensitive: true });
    const cluster = new Cluster(stack, 'cluster', { context: 'sandbox', inventoryNamespace: from });
    const ns = new NamespaceSetup(stack, 'ns', { cluster, name, timeout: seconds(40), copyConfigMaps: [{ name: 'cfg', fromNamespace: from }],
      pullSecrets: [{ name: 'icr', fromNamespace: from }, { name: 'own', registries: [{ server: 'a.b', username: 'u', password: v.stringValue }] }] });
    tool(ns, 'web', [{ apiVersion: `${name}.test/v1`, kind: 'Crate', metadata: { name: 'c' } }, crd(`${name}.test`, 'Crate'), configMap('c', { a: `q\${x}${v.stringValue}` }),
      deployment('web', { probe: true, command: 'echo ok >/tmp/index.html; httpd -f -p 8080 -h /tmp' }),
      { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec: { selector: { app: 'web' }, ports: [{ port: 8080 }] } }],
    { timeout: seconds(40), gates: [Gate.service({ name: 'web', port: 8080, bodyEquals: 'ok' }), Gate.service({ name: 'web', port: 8080, path: '/x', status: 404 })] });
  });
  const a = await p.apply();
  process.stderr.write(a.output.slice(a.output.indexOf('Plan:')));
  process.stderr.write((await p.plan()).output.slice(-300));
  process.stderr.write((await p.destroy()).output.split('\n').filter((l) => /local-exec|rror|^  \w/.test(l)).join('\n'));
});
