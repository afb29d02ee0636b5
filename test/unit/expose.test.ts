import { TerraformVariable } from 'cdktf';
import { Cluster, Host, NamespaceSetup, Platform, Source, TlsTermination, ToolDeployment } from '../../lib';
import { plansOf } from '../support/plans';
import { configMap, placeIn, synthesized, tool } from '../support/stacks';

const PEM = '-----BEGIN CERTIFICATE-----\nx\n-----END CERTIFICATE-----';
const define =
  (expose, cluster = {}) =>
  (stack) =>
    tool(placeIn(stack, 'tools', cluster), 'web', [], { expose: { service: 'web', ...expose } });
const exposed = (expose, cluster = {}) => plansOf(define({ host: 'web.example.test', ...expose }, cluster)).web;
const find = (objects, kind) => objects.find((it) => it.kind === kind);

test.each([
  [undefined, ['Route', 'ConsoleLink', 'Ingress']],
  [Platform.OPENSHIFT, ['Route', 'ConsoleLink']],
  [Platform.KUBERNETES, ['Ingress']],
])('with platform %s the plan holds %s', (platform, kinds) => {
  const { plan, objects } = exposed({ consoleLink: { text: 'Web' } }, { platform });
  expect(objects.map((it) => it.kind).sort()).toEqual([...kinds].sort());
  expect(plan.actions[0].type === 'by_platform').toBe(platform === undefined);
});

test('a platform that is a token is left to the runtime', () => {
  const { web } = plansOf((stack) =>
    define({}, { platform: new TerraformVariable(stack, 'platform', {}).stringValue })(stack),
  );
  expect(web.plan.actions[0]).toMatchObject({ type: 'by_platform', platform: '(token)' });
});

test.each([
  [
    { termination: TlsTermination.REENCRYPT, destinationCaCertificate: PEM },
    { termination: 'reencrypt', destinationCACertificate: PEM },
    ['backend-protocol'],
  ],
  [
    { termination: TlsTermination.PASSTHROUGH },
    { termination: 'passthrough' },
    ['backend-protocol', 'ssl-passthrough'],
  ],
  [{ secretName: 'own' }, { termination: 'edge', externalCertificate: { name: 'own' } }, []],
])('tls %j', (tls, onRoute, annotations) => {
  const { objects } = exposed({ tls });
  expect(find(objects, 'Route').spec.tls).toEqual({ ...onRoute, insecureEdgeTerminationPolicy: 'Redirect' });
  expect(Object.keys(find(objects, 'Ingress').metadata.annotations ?? {})).toEqual(
    annotations.map((it) => `nginx.ingress.kubernetes.io/${it}`),
  );
});

test('the router may read the one Secret that a Route refers to', () => {
  const { objects } = exposed({ tls: { secretName: 'own' } });
  expect(find(objects, 'Role').rules).toMatchObject([{ resources: ['secrets'], resourceNames: ['own'] }]);
  expect(find(objects, 'RoleBinding').subjects).toEqual([
    { kind: 'ServiceAccount', namespace: 'openshift-ingress', name: 'router' },
  ]);
});

test('a literal key is not in the Terraform JSON, and is redacted from output', () => {
  const tls = { certificate: PEM, key: '-----BEGIN PRIVATE KEY-----\nhidden\n' };
  expect(JSON.stringify(synthesized(define({ host: 'a.test', tls })))).not.toContain('hidden');
  expect(exposed({ tls }).document('secrets')).toContain(tls.key);
});

test('the probe follows redirects, unless that would skip its status or hand out its headers', () => {
  const follows = (probe) => exposed({ probe }).plan.actions.at(-1).probe.followRedirects;
  expect(
    [{}, { status: 302 }, { headers: { 'X-Key': 'a' } }, { status: 200, followRedirects: true }].map(follows),
  ).toEqual([true, false, false, true]);
});

test('a probe on a host needs ssh on the runner, and no curl', () => {
  const { plan } = plansOf((stack) =>
    define({ probe: { runOn: new Host(stack, 'bastion', { address: 'bastion.test' }) } })(stack),
  ).web;
  expect(plan.actions.at(-1).probe.runOn).toBe('hosts.0');
  expect(plan.needs).toMatchObject([{ command: 'ssh' }]);
});

test('only the probe needs curl', () => {
  expect(exposed({}).plan.needs).toMatchObject([{ command: 'curl' }]);
  expect(exposed({ skipProbe: true }).plan.needs).toEqual([]);
});

test.each([
  [{ service: 'Web' }, /expose.service "Web" is not a valid name/],
  [{ port: 80, portName: 'http' }, /expose.port and portName exclude each other/],
  [{ port: 0 }, /expose.port is 0/],
  [{ host: 'https://web.example.test' }, /expose.host .* is not a valid name/],
  [{ host: `${'a'.repeat(64)}.test` }, /more than 63 characters/],
  [{ path: 'ui' }, /expose.path is "ui"/],
  [{ path: '/ui', tls: { termination: 'passthrough' } }, /expose.path cannot be seen/],
  [{ tls: { certificate: PEM } }, /expose.tls.certificate and key go together/],
  [{ tls: { certificate: './tls.crt', key: PEM } }, /is not PEM text; give the file's content/],
  [{ tls: { secretName: 'own', termination: 'none' } }, /secretName is not used with termination NONE/],
  [{ tls: { destinationCaCertificate: PEM } }, /only with termination REENCRYPT/],
  [{ tls: { termination: 'none' }, consoleLink: { text: 'Web' } }, /consoleLink takes only an https URL/],
  [{ configMap: { name: 'url', key: 'a b' } }, /expose.configMap.key is "a b"/],
  [{ probe: {}, skipProbe: true }, /exclude each other/],
  [{ probe: { path: 'healthz' } }, /expose.probe.path is "healthz"/],
  [{ probe: { status: 99 } }, /expose.probe.status is 99/],
])('expose %j is refused', (expose, error) => {
  expect(() => synthesized(define(expose))).toThrow(error);
});

test('what cannot work is refused at synth', () => {
  expect(() => synthesized(define({}, { platform: Platform.KUBERNETES }))).toThrow(
    /expose.host is missing, and an Ingress needs one/,
  );
  expect(() => synthesized(define({}, { platform: 'okd' }))).toThrow(/platform is "okd"/);
  expect(() =>
    synthesized(
      (stack) =>
        new ToolDeployment(stack, 'web', {
          cluster: new Cluster(stack, 'c'),
          source: Source.objects([]),
          expose: { service: 'web' },
        }),
    ),
  ).toThrow(/expose needs the namespace/);
  expect(() =>
    synthesized((stack) =>
      tool(placeIn(stack, 'tools'), 'web', [configMap('url')], {
        expose: { service: 'web', configMap: { name: 'url' } },
      }),
    ),
  ).toThrow(/declares ConfigMap tools\/url twice/);
});

describe('Source.byPlatform', () => {
  const source = Source.byPlatform({
    openShift: Source.objects([configMap('a', { on: 'shift' })]),
    kubernetes: Source.objects([configMap('a', { on: 'kube' })]),
  });

  test('both sources may declare one object, which no other construct then may', () => {
    const { plan, document } = plansOf((stack) => tool(placeIn(stack, 'tools'), 'web', [], { source })).web;
    const [{ openshift, kubernetes }] = plan.actions;
    expect([openshift, kubernetes].map(([apply]) => document(apply.objects)[0].data.on)).toEqual(['shift', 'kube']);
    expect(() =>
      synthesized((stack) => {
        const namespace = placeIn(stack, 'tools');
        tool(namespace, 'web', [], { source });
        tool(namespace, 'other', [configMap('a')]);
      }),
    ).toThrow(/declares ConfigMap tools\/a, as "test\/web" does/);
  });

  test('a stated platform chooses at synth', () => {
    const { web } = plansOf((stack) =>
      tool(placeIn(stack, 'tools', { platform: Platform.OPENSHIFT }), 'web', [], { source }),
    );
    expect(web.objects).toMatchObject([{ data: { on: 'shift' } }]);
  });
});

describe('NamespaceSetup', () => {
  const setup = (props) =>
    plansOf(
      (stack) =>
        new NamespaceSetup(stack, 'ns', {
          cluster: new Cluster(stack, 'c', { platform: Platform.OPENSHIFT }),
          name: 'tools',
          ...props,
        }),
    ).ns;

  test("a project's Namespace is applied only if there is something to set on it", () => {
    expect(setup({ project: {} }).objects).toEqual([]);
    expect(setup({ project: {}, labels: { team: 'a' } }).objects).toMatchObject([
      { kind: 'Namespace', metadata: { labels: { team: 'a' } } },
    ]);
  });

  test.each([
    [{ project: {}, name: 'openshift-gitops' }, /project cannot be requested under the reserved name/],
    [{ project: {}, manageNamespace: false }, /project would create the namespace/],
    [{ sccGrants: [{ scc: 'anyuid', serviceAccounts: [] }] }, /sccGrants\[0\].serviceAccounts is empty/],
  ])('%j is refused', (props, error) => {
    expect(() => setup(props)).toThrow(error);
  });
});
