import { App, TerraformStack } from 'cdktf';
import { airGapped } from './air-gapped';

const app = new App();
airGapped(new TerraformStack(app, 'air-gapped'));
app.synth();
