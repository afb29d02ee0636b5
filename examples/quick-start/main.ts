import { App, TerraformStack } from 'cdktf';
import { quickStart } from './quick-start';

const app = new App();
quickStart(new TerraformStack(app, 'quick-start'));
app.synth();
