import { App, TerraformStack } from 'cdktf';
import { serviceCatalog } from './service-catalog';

const app = new App();
serviceCatalog(new TerraformStack(app, 'service-catalog'));
app.synth();
