// Synthesizes a stack with the library of a checkout: app.js CHECKOUT OUTDIR
const { join } = require('node:path');
const { App, LocalBackend, TerraformOutput, TerraformStack, TerraformVariable } = require('cdktf');

const [checkout, outdir] = process.argv.slice(2);
const { Cluster, Gate, NamespaceSetup, OperatorSubscription, Source, StartupScript, ToolDeployment } = require(
  join(checkout, 'lib'),
);

const app = new App({ outdir });
const stack = new TerraformStack(app, 'test');
new LocalBackend(stack, { path: 'terraform.tfstate' });
const tag = new TerraformVariable(stack, 'tag', {}).stringValue;
const namespace = new NamespaceSetup(stack, 'tools', { cluster: new Cluster(stack, 'cluster'), name: 'tools' });
new OperatorSubscription(stack, 'operator', { namespace, packageName: 'cider-operator' });
new ToolDeployment(stack, 'tool', {
  namespace,
  source: Source.objects([{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: { tag } }]),
  gates: [Gate.command({ script: 'true' })],
});
new TerraformOutput(stack, 'boot', { value: new StartupScript(stack, 'startup', { script: 'echo booted' }).text });
app.synth();
