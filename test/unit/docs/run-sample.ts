/** Runs a sample of the manual in an app of its own, among the files and the names of preamble.d.ts that it may use. */
import * as cdktf from 'cdktf';
import { ValidateBinaryVersion } from 'cdktf/lib/validations';
import { Construct } from 'constructs';
import ts from 'typescript';
import * as library from '../../../lib';
import { deployment } from '../../support/fixtures';
import { folderOf } from '../../support/manifests';
import { configMap, crd } from '../../support/stacks';

// Some of cdktf's own constructs would run `terraform version`, which calls HashiCorp.
jest.spyOn(ValidateBinaryVersion.prototype, 'validate').mockReturnValue([]);

const SERVICE = { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec: { ports: [{ port: 80 }] } };

const FILES = {
  ...Object.fromEntries(
    ['wiki', 'database', 'sonarqube'].map((name) => [`${name}.yaml`, deployment(name, { replicas: 2 })]),
  ),
  'web.yaml': [deployment('web', { replicas: 2 }), SERVICE].map((it) => JSON.stringify(it)).join('\n---\n'),
  'olm.yaml': { ...deployment('olm'), metadata: { name: 'olm-operator', namespace: 'olm' } },
  'crds.yaml': crd('operators.coreos.com', 'Subscription'),
  'cellar.yaml': 'replicaCount: 1\n',
  'manifests/links.yaml': configMap('links'),
  'overlays/prod/kustomization.yaml': 'resources: [../../web.yaml]\n',
  'charts/shop/Chart.yaml': 'apiVersion: v2\nname: shop\nversion: 1.0.0\n',
  'scripts/install.sh': 'true\n',
  'join.sh': 'true\n',
};

function preamble(): Record<string, any> {
  const app = new cdktf.App();
  const stack = new cdktf.TerraformStack(app, 'sample');
  const scope = new Construct(stack, 'given');
  const cluster = new library.Cluster(scope, 'cluster');
  const tools = new library.NamespaceSetup(scope, 'tools', { cluster, name: 'given' });
  const sensitive = (id: string) => new cdktf.TerraformVariable(scope, id, { type: 'string', sensitive: true });
  const objects = (name: string) => library.Source.objects([configMap(name)]);
  return {
    app,
    stack,
    scope,
    cluster,
    tools,
    namespace: tools,
    source: library.Source.objects([deployment('given')]),
    database: new library.ToolDeployment(scope, 'store', { namespace: tools, source: objects('store') }),
    resource: new cdktf.TerraformResource(scope, 'resource', { terraformResourceType: 'terraform_data' }),
    password: sensitive('password'),
    token: sensitive('token'),
  };
}

/** Synthesizes what the sample has made, or throws what it has thrown. */
export function runSample(code: string): void {
  const before = process.cwd();
  process.chdir(folderOf(FILES));
  try {
    const given = preamble();
    // The one sample that names this step does not make it.
    if (code.includes("step('operator')")) {
      const props = { namespace: given.tools, packageName: 'cider-operator', channel: 'stable' };
      new library.OperatorSubscription(given.stack, 'operator', props);
    }
    const names = {
      ...cdktf,
      ...library,
      ...given,
      exports: {},
      require: (name: string) => (name === 'cdktf-kube-install' ? library : jest.requireActual(name)),
      test: (_: string, body: () => void) => body(),
      console: { log: () => undefined },
    };
    const { outputText } = ts.transpileModule(code, {
      compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 },
    });
    new Function(...Object.keys(names), `{${outputText}}`)(...Object.values(names));
    given.app.synth();
  } finally {
    process.chdir(before);
  }
}
