import * as fs from 'node:fs';
import * as path from 'node:path';
import { Stack } from './stack';
import { SynthesizedStep } from '../synthesized/steps';
import { RUNTIME_FOLDER } from '../terraform/block';

/** "not run" is a step that had no change, or that Terraform had not come to; "blocked" waits for one that failed. */
export type Outcome = 'ok' | 'warnings' | 'failed' | 'failed (optional)' | 'interrupted' | 'blocked' | 'not run';

/** What one step came to. */
export interface StepResult {
  readonly path: string;
  readonly outcome: Outcome;
  readonly seconds?: number;
  /** How many of its objects nothing could judge. */
  readonly unchecked?: number;
  readonly code?: string;
  readonly stage?: string;
  readonly cause?: string;
  readonly remedy?: string;
}

/** The last apply in which any step ran. */
export interface Results {
  readonly stack: string;
  readonly started: string;
  readonly passed: boolean;
  readonly steps: StepResult[];
}

/** A file of base/results.sh. */
interface Filed {
  readonly apply: string;
  readonly started: number;
  readonly written: number;
  readonly result: StepResult;
}

const UNFINISHED = {
  outcome: 'interrupted',
  code: 'KI008',
  cause: 'it has not ended: it still runs, or its runner was lost',
  remedy: 'apply again: this step then starts over',
} as const;

export function hasFailed({ outcome }: StepResult): boolean {
  return outcome === 'failed' || outcome === 'interrupted';
}

function readFiled(file: string): Filed {
  const [head, ...rest] = fs.readFileSync(file, 'utf8').split('\n');
  const [, apply, started, seconds, outcome = 'unfinished', unchecked] = head.split('\t');
  const parts = Object.fromEntries(rest.map((line) => line.split('\t')).filter(([, text]) => text));
  const { name = 'the sweep or the summary', code, stage, cause, help: remedy } = parts;
  const ended = { seconds: Number(seconds), unchecked: Number(unchecked) || undefined, code, stage, cause, remedy };
  return {
    apply,
    started: Number(started),
    written: fs.statSync(file).mtimeMs,
    result: { path: name, ...(outcome === 'unfinished' ? UNFINISHED : { outcome: outcome as Outcome, ...ended }) },
  };
}

export function readResults(stack: Stack): Results {
  const folder = path.resolve(stack.folder, process.env.TF_DATA_DIR ?? '.terraform', RUNTIME_FOLDER, 'results');
  const all = (fs.existsSync(folder) ? fs.readdirSync(folder) : []).map(
    (key) => [key, readFiled(path.join(folder, key))] as const,
  );
  const [newest] = all.map(([, it]) => it).sort((one, other) => other.written - one.written);
  if (!newest) throw new Error(`no step of stack ${stack.name} has run here; run this where Terraform applied it`);
  const filed = new Map(all.filter(([, { apply }]) => apply === newest.apply));
  const failed = (step: SynthesizedStep): boolean => filed.has(step.key) && hasFailed(filed.get(step.key)!.result);
  const resultOf = (step: SynthesizedStep): StepResult => {
    if (filed.has(step.key)) return { ...filed.get(step.key)!.result, path: step.path };
    const blocker = [...step.after].find(failed);
    if (!blocker) return { path: step.path, outcome: 'not run' };
    return { path: step.path, outcome: 'blocked', cause: `it comes after ${blocker.path}` };
  };
  const closing = [...filed].filter(([key]) => !stack.steps.some((step) => step.key === key));
  const steps = [...stack.steps.map(resultOf), ...closing.map(([, { result }]) => result).filter(hasFailed)];
  return {
    stack: stack.name,
    started: new Date(
      Math.min(...[...filed.values()].map(({ started }) => started || Infinity), Date.now() / 1000) * 1000,
    ).toISOString(),
    passed: !steps.some(hasFailed),
    steps,
  };
}
