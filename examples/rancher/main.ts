import { App, TerraformOutput, TerraformStack, TerraformVariable } from 'cdktf';
import { HostKey } from 'cdktf-kube-install';
import { rancherNodes } from './rancher';

const app = new App();
const stack = new TerraformStack(app, 'rancher');
const variable = (id: string, sensitive = false): string =>
  new TerraformVariable(stack, id, { type: 'string', sensitive }).stringValue;

rancherNodes(stack, {
  rancherUrl: variable('rancher_url'),
  registrationToken: variable('registration_token', true),
  kubeconfig: variable('kubeconfig', true),
  // This example has no cloud provider, so the script is an output and the address a variable. On GCP, make a
  // ComputeInstance here with `metadataStartupScript: startup.text`, and return its address, and its id as `identity`.
  createMachine: (name, startup) => {
    new TerraformOutput(stack, `${name}_startup_script`, { value: startup.text, sensitive: true });
    return { address: variable(`${name}_address`), user: 'ubuntu', hostKey: HostKey.acceptNew() };
  },
});
app.synth();
