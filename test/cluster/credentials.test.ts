import { once } from 'node:events';
import { existsSync, readdirSync, statSync } from 'node:fs';
import * as https from 'node:https';
import { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { DataResource, Fn, TerraformVariable } from 'cdktf';
import { stringify } from 'yaml';
import { sameStackCluster } from '../../examples/same-stack-cluster/same-stack-cluster';
import { Cluster, ClusterProps, NamespaceSetup } from '../../lib';
import { kubeconfigText, readKubeconfig } from '../sandbox/api';
import {
  api,
  apiPath,
  clusterTest,
  configMap,
  createNamespace,
  faultProxy,
  onCleanUp,
  placeIn,
  Project,
  reportOf,
  seconds,
  serviceAccount,
  tempFolder,
  tool,
  uniqueName,
} from '../support';
import { selfSigned } from '../support/certificates';

const EVERYTHING = [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }];
const getMap = (namespace: string, name: string) => api.get(apiPath('v1', 'configmaps', namespace, name));
const sensitive = (stack, name: string) =>
  new TerraformVariable(stack, name, { type: 'string', sensitive: true }).stringValue;
const base64 = (text: string) => Buffer.from(text).toString('base64');

/** Its own KUBECONFIG names no cluster, so only the Cluster's props can lead to one. */
function projectWithoutKubeconfig(env = {}, engine = 'terraform'): Project {
  return new Project({ engine, env: { KUBECONFIG: join(tempFolder('none'), 'config'), ...env } });
}

function handedOver(project: Project): string[] {
  const kept = join(project.stackDir, '.terraform', 'kube-install');
  return existsSync(kept)
    ? readdirSync(kept)
        .filter((name) => name.endsWith('.secrets'))
        .map((name) => join(kept, name))
    : [];
}

/** The sandbox's API server takes no client certificates. This front demands one, and passes requests on as the administrator. */
async function certificateFront() {
  const [own, client] = ['front', 'client'].map((name) => selfSigned(`DNS:${name}.test`));
  const { server, ca, token } = readKubeconfig();
  const front = https.createServer(
    { ...own, ca: client.cert, requestCert: true, rejectUnauthorized: true },
    (request, response) => {
      const headers = { ...request.headers, host: new URL(server).host, authorization: `Bearer ${token}` };
      const onward = https.request(server + request.url, { method: request.method, headers, ca }, (answer) =>
        answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
      );
      request.pipe(onward.on('error', () => response.destroy()));
    },
  );
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => front.close().closeAllConnections());
  return { address: `127.0.0.1:${(front.address() as AddressInfo).port}`, ca: own.cert, client };
}

clusterTest(
  'the same-stack example installs in one apply, rotates its token, follows its identity and is destroyed',
  async () => {
    const home = await createNamespace('accounts');
    const [first, second] = await Promise.all(
      [1, 2].map(() => serviceAccount({ namespace: home, clusterRules: EVERYTHING })),
    );
    const { server, ca } = readKubeconfig();
    const vars = (token: string) => ({ endpoint: server, certificate_authority: base64(ca), token });
    const namespace = uniqueName('same');
    const project = projectWithoutKubeconfig();
    project.synth((stack) => sameStackCluster(stack, namespace));

    const created = await project.mustApply({ vars: vars(first.token) });
    const installed = await getMap(namespace, 'cluster-info');
    expect(created.output).toContain(`applying ConfigMap ${namespace}/cluster-info`);

    await api.delete(apiPath('v1', 'serviceaccounts', home, first.name));
    const rotated = await project.mustApply({ vars: vars(second.token) });
    expect(rotated.output.match(/^ {2}# .* must be replaced/gm)).toEqual(
      Array(3).fill(expect.stringContaining('_Key_')),
    );
    expect((await getMap(namespace, 'cluster-info')).metadata).toEqual(installed.metadata);
    expect(handedOver(project)).toEqual([]);

    const replaced = await project.mustApply({ vars: vars(second.token), args: ['-replace=terraform_data.made'] });
    expect(replaced.output).toContain(`applying Namespace ${namespace}`);
    expect((await getMap(namespace, 'cluster-info')).metadata.uid).toBe(installed.metadata.uid);

    const destroyed = await project.mustDestroy({ vars: vars(second.token) });
    expect(await api.get(`/api/v1/namespaces/${namespace}`)).toBeUndefined();
    expect(handedOver(project)).toEqual([]);
    for (const { output } of [created, rotated, replaced, destroyed]) {
      for (const { token } of [first, second]) expect(output).not.toContain(token.split('.')[2]);
    }
  },
);

clusterTest(
  'kubeconfig text reruns for a new server alone, and serves a targeted destroy and one that is run again',
  async () => {
    const namespace = await createNamespace('text');
    const account = await serviceAccount({ namespace, rules: EVERYTHING });
    const proxy = await faultProxy();
    const vars = (changes = {}) => ({
      text: stringify(JSON.parse(kubeconfigText({ ...readKubeconfig(), server: proxy.server, ...changes }))),
    });
    const project = projectWithoutKubeconfig();
    const config = project.synth((stack) => {
      const made = new DataResource(stack, 'made', { input: { empty: '' } });
      const kubeconfig = sensitive(stack, 'text') + Fn.lookup(made.output, 'empty');
      const place = placeIn(stack, namespace, { kubeconfig });
      tool(place, 'one', [configMap('one')]);
      tool(place, 'two', [configMap('two')], { grace: seconds(0) });
    });
    const ownerOf = (id: string) =>
      `terraform_data.${Object.keys(config.resource.terraform_data).find((name) => name.startsWith(`${id}_Owner`))}`;
    await project.mustApply({ vars: vars() });

    expect((await project.plan({ vars: vars({ token: account.token }) })).output).not.toMatch(
      /# null_resource\.(one|two)_(?!Key)/,
    );
    expect((await project.plan({ vars: vars({ server: readKubeconfig().server }) })).output).toMatch(
      /# null_resource\.one_(?!Key)\w+ must be replaced/,
    );

    await project.mustDestroy({ vars: vars(), args: [`-target=${ownerOf('one')}`] });
    expect(await getMap(namespace, 'one')).toBeUndefined();
    expect(await getMap(namespace, 'two')).toBeDefined();

    proxy.cut();
    const failed = await project.destroy({ vars: vars() });
    expect(reportOf(failed.output)).toContain('KUBE_INSTALL_SKIP_REMOVAL');
    expect(handedOver(project).length).toBeGreaterThan(0);
    for (const file of handedOver(project)) expect(statSync(file).mode & 0o777).toBe(0o600);

    proxy.restore();
    const { output } = await project.mustDestroy({ vars: vars() });
    expect(await api.list(apiPath('v1', 'configmaps', namespace))).toMatchObject([
      { metadata: { name: 'kube-root-ca.crt' } },
    ]);
    expect(handedOver(project)).toEqual([]);
    // Only the credentials refer to the resource, and the last clean-up still comes before it goes.
    expect(output.indexOf('terraform_data.made: Destroying')).toBeGreaterThan(
      output.search(/cluster_Owner\w+: Destruction complete/),
    );
    expect(failed.output + output).not.toContain(readKubeconfig().token);
  },
);

clusterTest(
  'a client certificate, an exec plugin and environment variables apply and destroy, under OpenTofu',
  async () => {
    const { server, ca, token } = readKubeconfig();
    const front = await certificateFront();
    const project = projectWithoutKubeconfig({ LOGIN: `${token}\n`, CONFIG: kubeconfigText(readKubeconfig()) }, 'tofu');
    project.write(
      'plugin',
      `#!/bin/sh
[ "$1|$REGION" = 'a "b"|north' ] || exit 1
cat <<END
{"apiVersion": "client.authentication.k8s.io/v1beta1", "kind": "ExecCredential", "status": {"token": "$PASS"}}
END
`,
      0o755,
    );
    const ways: Record<string, ClusterProps> = {
      certificate: {
        server: front.address,
        tlsServerName: 'front.test',
        caCertificate: front.ca,
        clientCertificate: base64(front.client.cert),
        clientKey: front.client.key,
      },
      plugin: {
        server,
        caCertificate: ca,
        exec: {
          command: '../../../plugin',
          args: ['a "b"'],
          environment: { REGION: 'north' },
          secrets: { PASS: token },
        },
      },
      token: { server, caCertificate: ca, tokenVariable: 'LOGIN' },
      config: { kubeconfigVariable: 'CONFIG', context: 'sandbox' },
    };
    const name = await createNamespace('ways');
    project.synth((stack) => {
      for (const [way, props] of Object.entries(ways)) {
        const cluster = new Cluster(stack, `${way}-cluster`, { ...props, inventoryNamespace: name });
        tool(NamespaceSetup.fromName(stack, `${way}-namespace`, { cluster, name }), way, [configMap(way)]);
      }
    });
    const present = () => Promise.all(Object.keys(ways).map(async (way) => (await getMap(name, way)) !== undefined));

    const applied = await project.mustApply();
    expect(await present()).toEqual([true, true, true, true]);

    const unset = await project.destroy({ env: { LOGIN: undefined } });
    expect(reportOf(unset.output)).toContain('the environment variable LOGIN is not set');
    expect(await present()).toEqual([false, false, true, false]);

    const destroyed = await project.mustDestroy();
    expect(await present()).toEqual([false, false, false, false]);
    for (const secret of [token, front.client.key.split('\n')[1]])
      expect(applied.output + unset.output + destroyed.output).not.toContain(secret);
  },
);

clusterTest('credentials that come to nothing fail, and never fall back on the kubeconfig of the runner', async () => {
  const project = new Project();
  project.synth((stack) => {
    const empty = new TerraformVariable(stack, 'empty', { type: 'string', default: '' }).stringValue;
    new Cluster(stack, 'text', { kubeconfig: empty });
    new Cluster(stack, 'path', {
      kubeconfigPath: new TerraformVariable(stack, 'unset', { type: 'string' }).stringValue,
    });
    new Cluster(stack, 'token', { server: readKubeconfig().server, token: empty });
    new Cluster(stack, 'plugin', { server: readKubeconfig().server, exec: { command: 'no-such-plugin' } });
  });
  const { code, output } = await project.apply({ vars: { unset: null } });
  expect(code).toBe(1);
  for (const prop of ['kubeconfig', 'kubeconfigPath', 'token'])
    expect(output).toContain(`${prop} of the Cluster came to nothing`);
  expect(output).toContain('the command "no-such-plugin" is not on PATH');
});
