import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as cdktf from 'cdktf';
import * as cdktn from 'cdktn';
import { Construct } from 'constructs';
import { NamespaceSetup, StackPreview } from '../../lib';
import { configMap, placeIn, tempFolder, tool } from '../support';

/** Synthesizes, with either core, an app that leans on everything that passes between the app and the library. */
function synthesize(core: any, ownProvider?: object) {
  class Provider extends core.TerraformProvider {
    constructor(
      scope: Construct,
      readonly attributes: any,
    ) {
      super(scope, 'null', {
        terraformResourceType: 'null',
        terraformProviderSource: 'hashicorp/null',
        terraformGeneratorMetadata: { providerName: 'null', providerVersion: '3.3.0' },
      });
    }
    get alias() {
      return this.attributes.alias;
    }
    synthesizeAttributes() {
      return this.attributes;
    }
  }
  const outdir = tempFolder();
  const app = new core.App({ outdir });
  const [base, stack] = ['base', 'main'].map((name) => new core.TerraformStack(app, name));
  const resource = (scope: Construct, id: string, config = {}) =>
    new core.TerraformResource(scope, id, {
      terraformResourceType: 'terraform_data',
      terraformGeneratorMetadata: { providerName: 'terraform' },
      ...config,
    });
  const variable = (name: string) => new core.TerraformVariable(stack, name, {});
  const modules = new Construct(stack, 'modules');
  new core.TerraformHclModule(modules, 'network', { source: 'example/network/null' });

  const { cluster } = placeIn(stack, 'inventory');
  const namespace = new NamespaceSetup(stack, 'tools', {
    cluster,
    name: 'tools',
    labels: core.Token.asStringMap(variable('labels').value),
  });
  const spec = {
    foreign: resource(base, 'foreign').getStringAttribute('id'),
    text: `a-${core.Fn.upper(variable('text').stringValue)}`,
    number: variable('number').numberValue,
    list: variable('list').listValue,
    flag: variable('flag').booleanValue,
  };
  const web = tool(
    namespace,
    'web',
    [configMap('a'), { apiVersion: 'a.test/v1', kind: 'Crate', metadata: { name: 'c' }, spec }],
    { dependsOn: [resource(stack, 'before')] },
  );
  web.node.addDependency(modules);
  resource(stack, 'after', { dependsOn: [web] });
  if (ownProvider) new Provider(stack, ownProvider);
  app.synth();
  const {
    '//': metadata,
    terraform,
    ...config
  } = JSON.parse(readFileSync(join(outdir, 'stacks', 'main', 'cdk.tf.json'), 'utf8'));
  expect(metadata.metadata.stackName).toBe('main');
  return { config, providers: terraform.required_providers, preview: StackPreview.of(stack) };
}

test('a cdktn app synthesizes what a cdktf app does', () => {
  const [ours, theirs] = [cdktf, cdktn].map((core) => synthesize(core));
  const withoutPaths = (value: unknown) =>
    JSON.parse(JSON.stringify(value, (key, item) => (key === 'data' ? undefined : item)));

  expect(withoutPaths(theirs)).toEqual(withoutPaths(ours));
  expect(theirs.preview.findObject('Crate', 'c').spec).toEqual({
    foreign: expect.stringMatching(/^\$\{data\.terraform_remote_state\.cross-stack-reference-input-base\.outputs\./),
    text: 'a-${upper(var.text)}',
    number: '${var.number}',
    list: '${var.list}',
    flag: '${var.flag}',
  });
  const [web] = theirs.config.resource.terraform_data.after.depends_on;
  expect(theirs.config.resource.null_resource[web.split('.')[1]].depends_on).toEqual(
    expect.arrayContaining(['terraform_data.before', expect.stringMatching(/^module\.modules_network/)]),
  );
});

describe.each([
  ['cdktf', cdktf],
  ['cdktn', cdktn],
])('the null provider under %s', (_, core) => {
  test('is added if the app has none', () => {
    expect(synthesize(core)).toMatchObject({
      config: { provider: { null: [{}] } },
      providers: { null: { source: 'null' } },
    });
  });

  test.each([{}, { alias: 'mine' }])("is the app's own if it adds %j later", (attributes) => {
    const { config, providers } = synthesize(core, attributes);

    expect(config.provider.null).toEqual([attributes]);
    expect(providers).toEqual({ null: { source: 'hashicorp/null', version: '3.3.0' } });
  });
});
