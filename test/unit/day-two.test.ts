import { Fn, TerraformOutput } from 'cdktf';
import {
  Cluster,
  ClusterProps,
  ClusterValue,
  NamespaceSetup,
  Patch,
  PatchProps,
  PatchType,
  SecretValue,
} from '../../lib';
import { StepFile } from '../../lib/synthesized/step-file';
import { configMap, placeIn, synthesized, tool } from '../support';

const server = 'https://api.test';
const PEM = '-----BEGIN CERTIFICATE-----\nAA==\n-----END CERTIFICATE-----\n';
const target = { kind: 'ConfigMap', name: 'theirs' };

describe('credentials', () => {
  test.each<[ClusterProps, string]>([
    [{ server }, 'token or tokenVariable or clientCertificate or exec is missing'],
    [{ token: 't' }, 'token is given without server'],
    [{ server, token: 't', exec: { command: 'login' } }, 'token and exec exclude each other'],
    [{ server, token: 't', kubeconfigPath: 'config' }, 'kubeconfigPath and server exclude each other'],
    [{ server, token: 't', context: 'dev' }, 'server and context exclude each other'],
    [{ server: 'http://api.test', token: 't' }, 'server is not an https address'],
    [{ server: 'https://me:pass@api.test', token: 't' }, 'server is not an https address'],
    [{ server, clientCertificate: PEM }, 'clientCertificate and clientKey belong together'],
    [{ server, token: 't', caCertificate: 'ca.crt' }, 'caCertificate is neither PEM nor the base64 of PEM'],
    [{ server, tokenVariable: 'sha256~value' }, 'tokenVariable is not the name of an environment variable'],
    [{ kubeconfig: '~/.kube/config' }, 'kubeconfig is not the text of a kubeconfig'],
  ])('%j is refused', (props, problem) => {
    expect(() => synthesized((stack) => new Cluster(stack, 'cluster', props))).toThrow(
      `Cluster "test/cluster": ${problem}`,
    );
  });

  test.each<[ClusterProps, boolean]>([
    [{ kubeconfigVariable: 'CONFIG' }, false],
    [{ server, tokenVariable: 'LOGIN' }, false],
    [{ server, caCertificate: PEM, exec: { command: 'login' } }, false],
    [{ server, exec: { command: 'login', secrets: { KEY: 'k' } } }, true],
    [{ server, token: 't' }, true],
  ])('%j keeps a secret in the state: %s', (props, keeps) => {
    const resources = Object.keys(synthesized((stack) => new Cluster(stack, 'cluster', props)).resource.null_resource);
    expect(resources.some((name) => name.includes('_Key_'))).toBe(keeps);
  });
});

describe('Patch', () => {
  const patch =
    (props: Partial<PatchProps>, id = 'patch') =>
    (stack, namespace = placeIn(stack, 'tools')) =>
      new Patch(stack, id, { namespace, target, patch: { data: { a: 'b' } }, ...props });

  test.each<[Partial<PatchProps>, string]>([
    [{ patch: {} }, 'patch is empty'],
    [{ patch: '{"data":{}}' }, 'patch is empty, or is not an object or a list'],
    [{ patch: { status: { a: 1 } } }, 'patch sets status'],
    [{ type: PatchType.JSON }, 'patch does not fit type json'],
    [{ patch: [{ op: 'set', path: '/a' }] }, 'patch[0].op is "set"'],
    [{ patch: [{ op: 'add', path: 'data.a' }] }, 'patch[0].path is "data.a"'],
    [{ target: { kind: 'Crate', name: 'a' } }, 'target.apiVersion is missing'],
    [{ target: undefined }, 'target is missing'],
  ])('%j is refused', (props, problem) => {
    expect(() => synthesized(patch(props))).toThrow(`Patch "test/patch": ${problem}`);
  });

  test('an object takes one Patch', () => {
    expect(() =>
      synthesized((stack) => {
        const namespace = placeIn(stack, 'tools');
        for (const id of ['one', 'two']) patch({}, id)(stack, namespace);
      }),
    ).toThrow('declares a patch of ConfigMap tools/theirs, as "test/one" does; put both changes in one Patch');
  });
});

describe('values', () => {
  const value = (props: object) => (stack) =>
    new ClusterValue(stack, 'value', { namespace: placeIn(stack, 'tools'), target, jsonPath: '{.data.a}', ...props });
  const generated = (stack, namespace = placeIn(stack, 'tools')) =>
    new SecretValue(stack, 'secret', { namespace, name: 'db', key: 'pass' }).value;

  test('only a ClusterValue brings in the external provider', () => {
    expect(Object.keys(synthesized(value({})).data)).toEqual(['external']);
    expect(
      JSON.stringify(
        synthesized((stack) => {
          const namespace = placeIn(stack, 'tools');
          tool(namespace, 'app', [configMap('app', { pass: generated(stack, namespace) })]);
        }),
      ),
    ).not.toContain('external');
  });

  test.each([
    [{ target: { kind: 'Secret', name: 'db' } }, 'use SecretValue'],
    [{ jsonPath: 'data.a' }, 'jsonPath is "data.a"'],
    [{ optional: true }, 'optional is set'],
  ])('a ClusterValue with %j is refused', (props, problem) => {
    expect(() => synthesized(value(props))).toThrow(problem);
  });

  test('a SecretValue is refused where Terraform would see it', () => {
    const problem = 'SecretValue "test/secret": value is used where Terraform would have to know it';
    expect(() => synthesized((stack) => new TerraformOutput(stack, 'out', { value: generated(stack) }))).toThrow(
      problem,
    );
    expect(() =>
      synthesized((stack) => {
        const namespace = placeIn(stack, 'tools');
        tool(namespace, 'app', [configMap('app', { pass: Fn.upper(generated(stack, namespace)) })]);
      }),
    ).toThrow(problem);
  });

  test("the command line can read a step's file that holds a SecretValue", () => {
    synthesized((stack) => {
      const namespace = placeIn(stack, 'tools');
      const [, text] = tool(namespace, 'app', [
        configMap('app', { url: `db://${generated(stack, namespace)}` }),
      ])._step.file();
      expect(new StepFile(text, [], '?').objects()).toMatchObject([{ data: { url: 'db://?' } }]);
    });
  });

  test('a SecretValue is refused on another cluster', () => {
    expect(() =>
      synthesized((stack) => {
        const elsewhere = NamespaceSetup.fromName(stack, 'elsewhere', {
          cluster: new Cluster(stack, 'other'),
          name: 'tools',
        });
        tool(elsewhere, 'app', [configMap('app', { pass: generated(stack) })]);
      }),
    ).toThrow('which works on another Cluster');
  });
});

test('restartOn takes only Secrets and ConfigMaps', () => {
  const define = (stack) =>
    tool(placeIn(stack, 'tools'), 'app', [configMap('app')], { restartOn: [{ kind: 'Service', name: 'db' }] });
  expect(() => synthesized(define)).toThrow('restartOn[0].kind is "Service"');
});
