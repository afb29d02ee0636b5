import * as fs from 'node:fs';
import * as path from 'node:path';
import { Options } from './command';
import { readSteps, SynthesizedStep } from '../synthesized/steps';
import { RUNTIME_FOLDER } from '../terraform/block';

/** A stack's output folder. */
export interface Stack {
  readonly name: string;
  readonly folder: string;
  readonly steps: SynthesizedStep[];
  /** The state's file, if the backend is local. */
  readonly statePath?: string;
}

/** The stack that the operand names, or the app's only one that has constructs of ours. */
export function openStack(operands: string[], options: Options): Stack {
  if (operands.length > 1) throw new Error(`give one stack, not ${operands.join(' and ')}`);
  const folder = fs.realpathSync(findFolder(operands[0], options));
  const name = path.basename(folder);
  const read = (...parts: string[]): string => fs.readFileSync(path.join(folder, ...parts), 'utf8');
  if (!fs.existsSync(path.join(folder, 'cdk.tf.json')))
    throw new Error(`stack ${name} has no cdk.tf.json; synthesize it as JSON, without --hcl`);
  const config = JSON.parse(read('cdk.tf.json'));
  return {
    name,
    folder,
    steps: readSteps(config, (file) => read(RUNTIME_FOLDER, file)),
    statePath: config.terraform?.backend?.local?.path,
  };
}

function isOurs(folder: string): boolean {
  return fs.existsSync(path.join(folder, RUNTIME_FOLDER, 'steps.tsv'));
}

function findFolder(wanted: string | undefined, options: Options): string {
  if (isOurs(wanted ?? '.')) return wanted ?? '.';
  const parent = path.join(options.output ?? configuredOutput(), 'stacks');
  const names = fs.existsSync(parent) ? fs.readdirSync(parent).filter((name) => isOurs(path.join(parent, name))) : [];
  if (names.length === 0)
    throw new Error(
      `${parent} holds no stack that uses cdktf-kube-install; synthesize the app first, or give --output`,
    );
  if (wanted === undefined && names.length > 1) throw new Error(`name one of the stacks: ${names.join(', ')}`);
  if (wanted !== undefined && !names.includes(wanted))
    throw new Error(`there is no stack "${wanted}"; choose from ${names.join(', ')}`);
  return path.join(parent, wanted ?? names[0]);
}

function configuredOutput(): string {
  try {
    return (fs.existsSync('cdktf.json') && JSON.parse(fs.readFileSync('cdktf.json', 'utf8')).output) || 'cdktf.out';
  } catch (error) {
    throw new Error(`cdktf.json cannot be read: ${(error as Error).message}`, { cause: error });
  }
}
