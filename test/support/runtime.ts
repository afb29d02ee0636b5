/** Runs the real runtime on a plan, as a provisioner would, but with no Terraform. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './cleanup';
import { Running } from './running';
import { EncodedPlan } from '../../lib/terraform/encoder';
import { writeRuntime } from '../../lib/step/runtime';
import { Values } from '../../lib/terraform/values';
import { LiveProcess, processesWith } from '../sandbox/processes';

interface PlanRun {
  /** What Terraform would pass: timeout, cluster and so on. */
  readonly header?: object;
  /** The step's file: actions and gates. */
  readonly plan: object;
  /** The whole PATH, which must hold `sh`. */
  readonly path: string;
  readonly env?: NodeJS.ProcessEnv;
}

export function startPlan({ header, plan, path, env }: PlanRun): {
  run: Running;
  tmp: string;
  leftovers: () => LiveProcess[];
} {
  const folder = tempFolder('step');
  const tmp = join(folder, 'tmp dir');
  mkdirSync(tmp);
  writeRuntime(join(folder, 'kube install'), [
    ['step', new EncodedPlan(plan, new Values(() => 'none')).text],
    ['steps.tsv', ''],
  ]);
  const settings = Buffer.from(JSON.stringify({ key: 'key', name: 'orchard/press', timeout: 100, ...header })).toString(
    'base64',
  );
  const run = new Running([join(path, 'sh'), './kube install/main.sh', 'step', 'a label'], {
    cwd: folder,
    env: { PATH: path, HOME: folder, TMPDIR: tmp, TEST_STEP: folder, KUBE_INSTALL_PLAN: settings, ...env },
  });
  return { run, tmp, leftovers: () => processesWith('TEST_STEP', folder) };
}
