/** synth-many.ts OUTDIR COUNT: synthesizes that many tools, and prints the time and memory that it took. */
import { App, TerraformStack } from 'cdktf';
import { webServer } from './workloads';
import { placeIn, tool } from '../support/stacks';

const [outdir, count] = process.argv.slice(2);
const start = performance.now();
const app = new App({ outdir });
const namespace = placeIn(new TerraformStack(app, 'many'), 'tools');
for (let n = 0; n < Number(count); n++) tool(namespace, `tool-${n}`, [webServer(`tool-${n}`)]);
app.synth();
console.log(
  JSON.stringify({ seconds: (performance.now() - start) / 1000, megabytes: process.resourceUsage().maxRSS / 1024 }),
);
