/** Stacks of many tools. Each is synthesized in a process of its own, so that its memory is its own. */
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { printTable, timed } from './figures';
import { webServer } from './workloads';
import { runQuietly, typescript } from '../sandbox/programs';
import { tempFolder } from '../support/cleanup';
import { Running } from '../support/running';

export async function scale(): Promise<void> {
  const rows = [];
  for (const count of [10, 100, 1000]) {
    const outdir = tempFolder('scale');
    const { stdout } = await new Running([...typescript(join(__dirname, 'synth-many.ts')), outdir, String(count)]).done;
    const { seconds, megabytes } = JSON.parse(stdout);
    const cwd = join(outdir, 'stacks', 'many');
    const steps = join(cwd, 'kube-install', 'steps');
    const json = statSync(join(cwd, 'cdk.tf.json')).size;
    const data = readdirSync(steps).reduce((sum, name) => sum + statSync(join(steps, name)).size, 0);
    const overhead = (json + data) / count - JSON.stringify(webServer('tool-0')).length;
    runQuietly(['terraform', 'init'], { cwd });
    const planning = await timed(async () => runQuietly(['terraform', 'plan', '-no-color'], { cwd }));
    rows.push([
      count,
      seconds.toFixed(2),
      megabytes.toFixed(0),
      (json / 1024).toFixed(0),
      (overhead / 1024).toFixed(1),
      planning.toFixed(1),
    ]);
  }
  printTable(
    'Many tools',
    ['Tools', 'Synth, s', 'Peak memory, MB', 'cdk.tf.json, KB', 'Overhead a tool, KB', 'First plan, s'],
    rows,
  );
}
