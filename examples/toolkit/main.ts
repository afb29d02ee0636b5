import { App, TerraformStack } from 'cdktf';
import { toolkit } from './toolkit';

const app = new App();
toolkit(new TerraformStack(app, 'toolkit'));
app.synth();
