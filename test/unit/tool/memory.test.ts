import { join } from 'node:path';
import { Running, tempFolder } from '../../support';
import { fileOf } from '../../support/manifests';

const SYNTH = `
const { App, TerraformStack } = require('cdktf');
const { Cluster, Source, ToolDeployment } = require('./lib');
const app = new App({ outdir: process.argv[2] });
const stack = new TerraformStack(app, 'test');
new ToolDeployment(stack, 'bundle', { cluster: new Cluster(stack, 'cluster'), source: Source.yamlFile(process.argv[1]) });
app.synth();
console.log(process.resourceUsage().maxRSS);`;

test('a bundle of 20 MB, in one document of short lines, synthesizes within 1 GB', async () => {
  const fields = Array.from(
    { length: 4000 },
    (_, n) => `    field${n}:\n      type: string\n      enum: [a, b]\n`,
  ).join('');
  const items = Array.from(
    { length: 100 },
    (_, n) => `- apiVersion: fruit.test/v1\n  kind: Crate\n  metadata: {name: c${n}}\n  spec:\n${fields}`,
  );
  const text = `apiVersion: v1\nkind: List\nitems:\n${items.join('')}`;
  expect(text.length).toBeGreaterThan(20e6);
  const argv = [process.execPath, '--require', 'tsx/cjs', '--eval', SYNTH, fileOf(text), tempFolder('out')];
  const { code, stdout, output } = await new Running(argv, { cwd: join(__dirname, '..', '..', '..') }).done;
  expect({ code, output }).toMatchObject({ code: 0 });
  expect(Number(stdout)).toBeGreaterThan(20_000);
  expect(Number(stdout)).toBeLessThan(1_000_000);
}, 300_000);
