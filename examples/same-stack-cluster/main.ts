import { App, TerraformStack } from 'cdktf';
import { sameStackCluster } from './same-stack-cluster';

const app = new App();
sameStackCluster(new TerraformStack(app, 'same-stack-cluster'));
app.synth();
