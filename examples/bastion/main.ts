import { App, TerraformStack, TerraformVariable } from 'cdktf';
import { bastionInstall } from './bastion';

const app = new App();
const stack = new TerraformStack(app, 'bastion');
// In a stack that makes the machines, these are attributes of its resources.
const variable = (id: string, sensitive = false): string =>
  new TerraformVariable(stack, id, { type: 'string', sensitive }).stringValue;

bastionInstall(stack, {
  bastion: { address: variable('bastion_address'), hostKey: variable('bastion_host_key') },
  master: { address: variable('master_address'), hostKey: variable('master_host_key') },
  user: 'ec2-user',
  privateKey: variable('private_key', true),
});
app.synth();
