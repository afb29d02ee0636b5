// A cdktf app that has installed nothing but the tarball. It uses both bundled dependencies: the YAML and shell parsers.
const { App, TerraformStack, TerraformVariable } = require('cdktf');
const { Cluster, Gate, NamespaceSetup, Source, ToolDeployment } = require('cdktf-kube-install');

const app = new App();
const stack = new TerraformStack(app, 'dev');
const name = new TerraformVariable(stack, 'namespace', { type: 'string' }).stringValue;
const cluster = new Cluster(stack, 'cluster', { inventoryNamespace: name });
new ToolDeployment(stack, 'greeting', {
  namespace: NamespaceSetup.fromName(stack, 'in', { cluster, name }),
  source: Source.yaml('apiVersion: v1\nkind: ConfigMap\nmetadata: { name: greeting }\ndata: { from: tarball }\n'),
  gates: [Gate.command({ script: 'kubectl get namespace default' })],
});
app.synth();
