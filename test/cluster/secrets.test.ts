import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { Cluster, Gate, HealthGate, NamespaceSetup, Patch, SecretValue } from '../../lib';
import { readKubeconfig } from '../sandbox/api';
import { which } from '../sandbox/programs';
import {
  api,
  apiPath,
  barePath,
  configMap,
  createNamespace,
  eventually,
  noBusybox,
  noCluster,
  onCleanUp,
  Project,
  SHELLS,
  tempFolder,
  testUnless,
  tool,
  uniqueName,
} from '../support';

const MARKER = 'hush7731marker';
const base64 = (text: string) => Buffer.from(text).toString('base64');

/** The marker, and what its base64 holds at each of the three alignments. */
const FORMS = [MARKER, ...['', 'x', 'xx'].map((lead) => base64(lead + MARKER).slice(4, -4))];

/** A PATH on which every program, `printf` too, logs its arguments before it runs. */
function loggingPath(shell: string): { path: string; logged(): string } {
  const [real, path] = [barePath({ shell, extra: ['curl'] }), tempFolder('logging')];
  const log = join(tempFolder('log'), 'arguments');
  for (const name of readdirSync(real)) {
    const program =
      name === 'sh' && basename(readlinkSync(join(real, name))) !== 'busybox'
        ? readlinkSync(join(real, name))
        : join(real, name);
    writeFileSync(join(path, name), `#!${which('dash')}\nprintf '%s\\n' "$0 $*" >>'${log}'\nexec '${program}' "$@"\n`, {
      mode: 0o755,
    });
  }
  return { path, logged: () => readFileSync(log, 'utf8') };
}

/** Answers /good, and elsewhere gives the request's headers back in an error. */
async function echoServer(): Promise<string> {
  const server = createServer((request, response) =>
    request.url!.startsWith('/good')
      ? response.end()
      : response.writeHead(500).end(`refused ${request.headers.authorization} ${request.headers['x-key']}`),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** An admission policy that quotes the values of the Secret of that name. */
async function quoteValues(namespace: string, name: string, action: 'Deny' | 'Warn'): Promise<void> {
  const policyName = `${namespace}-${name}`;
  const common = { apiVersion: 'admissionregistration.k8s.io/v1', metadata: { name: policyName } };
  const matchConstraints = {
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
    resourceRules: [
      { apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['secrets'], resourceNames: [name] },
    ],
  };
  const validations = [{ expression: 'false', messageExpression: '"too weak: " + string(object.data.pass)' }];
  for (const object of [
    { ...common, kind: 'ValidatingAdmissionPolicy', spec: { matchConstraints, validations } },
    { ...common, kind: 'ValidatingAdmissionPolicyBinding', spec: { policyName, validationActions: [action] } },
  ]) {
    await api.create(object);
    onCleanUp(() => api.delete(object));
  }
}

async function awaitDenial(namespace: string): Promise<void> {
  const probe = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'denied' }, stringData: { pass: 'x' } };
  await eventually(() =>
    expect(api.create(probe, `${apiPath('v1', 'secrets', namespace)}?dryRun=All`)).rejects.toThrow('too weak'),
  );
}

const secret = (name: string, content: object) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name },
  ...content,
});

for (const [shell, engine] of [
  ['posh', 'terraform'],
  ['mksh', 'tofu'],
]) {
  const noShell =
    SHELLS.find(({ name }) => name === shell)!.path || process.env.CI === 'true'
      ? undefined
      : `${shell} is not installed`;

  testUnless(
    noCluster ?? noBusybox ?? noShell,
    `${engine} and ${shell} show no secret in a plan, the output or an argument list`,
    async () => {
      const home = await createNamespace('hush');
      const name = uniqueName('hush');
      const url = await echoServer();
      const { server, ca, token } = readKubeconfig();
      await api.create({
        ...secret('theirs', { stringData: { pass: `${MARKER}-generated` } }),
        metadata: { namespace: home, name: 'theirs' },
      });
      const { path, logged } = loggingPath(shell);
      const project = new Project({ engine, path });
      const synth = (version: number, failing: boolean) =>
        project.synth((stack) => {
          const variable = (id: string) =>
            new TerraformVariable(stack, id, { type: 'string', sensitive: true }).stringValue;
          const [password, literal] = [variable('password'), `${MARKER}-literal-${version}`];
          const cluster = new Cluster(stack, 'cluster', {
            server,
            caCertificate: ca,
            token: variable('token'),
            inventoryNamespace: home,
          });
          const theirs = NamespaceSetup.fromName(stack, 'theirs', { cluster, name: home });
          const generated = new SecretValue(stack, 'generated', { namespace: theirs, name: 'theirs', key: 'pass' })
            .value;
          const namespace = new NamespaceSetup(stack, 'namespace', {
            cluster,
            name,
            copySecrets: [{ name: 'theirs', fromNamespace: home }],
            pullSecrets: [
              {
                name: 'pull',
                registries: [
                  { server: 'a.test', username: 'u', password },
                  { server: 'b.test', username: 'u', password: literal },
                ],
              },
            ],
          });
          tool(
            namespace,
            'good',
            [
              configMap('settings', { url: `db://app:${password}@db`, generated }),
              secret('literal', { stringData: { pass: literal } }),
            ],
            {
              gates: [
                Gate.http({ url: `${url}/good?key=${password}`, bearerToken: password, headers: { 'X-Key': literal } }),
                Gate.command({ script: 'test -n "$PASS"', secrets: { PASS: literal } }),
              ],
            },
          );
          new Patch(stack, 'patch', {
            namespace: theirs,
            target: { kind: 'Secret', name: 'theirs' },
            patch: { stringData: { more: literal } },
            revert: true,
          });
          if (!failing) return;
          tool(namespace, 'label', [
            { ...configMap('label'), metadata: { name: 'label', labels: { key: `${password} ${generated}!` } } },
          ]);
          tool(namespace, 'shape', [secret('shape', { stringData: { pass: [literal] } })]);
          tool(namespace, 'policy', [secret('denied', { stringData: { pass: `${MARKER}-denied` } })]);
          tool(namespace, 'warned', [secret('warned', { stringData: { pass: `${MARKER}-warned` } })]);
          new HealthGate(stack, 'http', {
            gates: [Gate.http({ url, bearerToken: password, headers: { 'X-Key': literal }, failOn: ['refused'] })],
          });
          new HealthGate(stack, 'command', {
            gates: [
              Gate.command({ script: 'env | grep ^PASS; exit 9', secrets: { PASS: literal }, failOnExitCodes: [9] }),
            ],
          });
          new Patch(stack, 'misfit', {
            namespace: theirs,
            target: { kind: 'ServiceAccount', name: 'default' },
            patch: { automountServiceAccountToken: password },
          });
        });
      const vars = (version: number) => ({ token, password: `${MARKER}"variable\\${version}` });

      synth(1, false);
      const created = await project.mustApply({ vars: vars(1) });
      expect((await api.get(apiPath('v1', 'configmaps', name, 'settings'))).data).toEqual({
        url: `db://app:${vars(1).password}@db`,
        generated: `${MARKER}-generated`,
      });
      await quoteValues(name, 'warned', 'Warn');
      await quoteValues(name, 'denied', 'Deny');
      await awaitDenial(name);
      synth(2, true);
      const failed = await project.apply({ vars: vars(2) });
      const destroyed = await project.mustDestroy({ vars: vars(2) });

      expect(created.output).toMatch(/\(local-exec\): +applying .*ConfigMap/);
      for (const reason of [
        'metadata.labels: Invalid value',
        'expected string',
        'denied request: too weak: (secret)',
        "warned': too weak: (secret)",
        'refused Bearer (secret) (secret)',
        'PASS=(secret)',
        'patch: Invalid value',
      ]) {
        expect(failed.output).toContain(reason);
      }
      const everything = [created.output, failed.output, destroyed.output, logged()].join('\n').split('\n');
      expect(everything.filter((line) => [token, ...FORMS].some((form) => line.includes(form)))).toEqual([]);
      expect(everything.filter((line) => line.includes('output suppressed'))).toEqual([]);
      for (const program of ['printf', 'kubectl', 'curl', 'awk']) expect(logged()).toContain(`/${program} `);
    },
  );
}
