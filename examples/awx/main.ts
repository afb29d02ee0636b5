import { App, TerraformStack } from 'cdktf';
import { awx } from './awx';

const app = new App();
awx(new TerraformStack(app, 'awx'));
app.synth();
