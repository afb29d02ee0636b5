/* eslint-disable @typescript-eslint/no-explicit-any -- jsii's JSON type */
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import * as os from 'node:os';
import * as path from 'node:path';
import { HealthRule } from '../contract/health-rule';
import { Inspection } from '../contract/plan';
import { Checks } from '../core/checks';
import { healthTable } from '../core/health-rules';
import { kindInfo } from '../core/kinds';
import { openLists } from '../core/prepare';
import { writeRuntime } from '../step/runtime';

const SECONDS = 120;

/** How an object stands. */
export interface ObjectHealth {
  readonly kind: string;
  /** Undefined if it has none. */
  readonly namespace?: string;
  readonly name: string;
  /** "healthy", "progressing", "unhealthy" or "unchecked". A gate passes on the first and the last. */
  readonly state: string;
  /** Why; "" if there is nothing to say. */
  readonly detail: string;
}

/** Options for judging objects. */
export interface HealthOptions {
  /**
   * Rules of your own, as for the Cluster.
   * @default - only the built-in ones
   */
  readonly healthRules?: HealthRule[];
}

/** Judges objects with no cluster, by the same code as a gate. It needs `sh` and `awk`. */
export class Health {
  /** One answer for each object, in their order. A List stands for its items. */
  public static judge(objects: any[], options: HealthOptions = {}): ObjectHealth[] {
    const checks = new Checks('Health.judge');
    const rules = healthTable(options.healthRules, checks, 'healthRules');
    const given = checks
      .list('objects', objects)
      .flatMap((value, index) => openLists({ value, origin: `objects[${index}]` }))
      .map(({ value, origin }) => forTheJudge(value, (problem, remedy) => checks.refuse(origin, problem, remedy)));
    const verdicts = given.length > 0 ? survey(given, rules) : [];
    return given.map(({ kind, metadata }, index) => {
      const { state, stage = '', cause } = verdicts[index];
      return {
        kind,
        namespace: metadata.namespace,
        name: metadata.name,
        state: state === 'unknown' ? 'unchecked' : state,
        detail: [stage.split(': ').slice(1).join(': '), cause].filter(Boolean).join(': '),
      };
    });
  }

  private constructor() {}
}

/** `Health.judge`, as a function. */
export function judgeHealth(objects: any[], options?: HealthOptions): ObjectHealth[] {
  return Health.judge(objects, options);
}

/** The object less what no rule reads. One with no apiVersion is a custom resource, unless its kind is well known. */
function forTheJudge(value: any, refuse: (problem: string, remedy: string) => never): any {
  if (typeof value?.kind !== 'string' || value.kind === '')
    refuse('is not a Kubernetes object', 'give one with a kind, as kubectl get -o yaml prints it');
  const group = kindInfo(value.kind)?.type.split('.').slice(1).join('.') ?? 'unknown.invalid';
  const { name, namespace, annotations } = value.metadata ?? {};
  return {
    ...value,
    apiVersion: typeof value.apiVersion === 'string' ? value.apiVersion : `${group && `${group}/`}v1`,
    metadata: {
      ...value.metadata,
      name: String(name ?? ''),
      namespace: namespace ? String(namespace) : undefined,
      managedFields: undefined,
      annotations: { ...annotations, 'kubectl.kubernetes.io/last-applied-configuration': undefined },
    },
  };
}

/** The lines of judge/core/6-survey.awk. */
function survey(objects: object[], rules: string): { state: string; stage?: string; cause?: string }[] {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'kube-install.'));
  try {
    const plan: Inspection = { survey: folder, offline: true, actions: [{ type: 'judge_objects' }] };
    const exact = (_: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);
    const lines = [`plan\t${JSON.stringify(plan)}`, ...objects.map((it) => `objects\t${JSON.stringify(it, exact)}`)];
    writeRuntime(folder, [
      ['step', `${lines.join('\n')}\n`],
      ['rules', rules],
    ]);
    const cluster = { cli: 'kubectl', healthRules: rules ? 'rules' : undefined };
    const header = { name: 'the objects', failure: 'were not judged', timeout: SECONDS, minUptime: 0, cluster };
    const { status, stdout, stderr, error } = spawnSync('sh', [path.join(folder, 'main.sh'), 'step'], {
      cwd: folder,
      encoding: 'utf8',
      env: { ...process.env, KUBE_INSTALL_PLAN: Buffer.from(JSON.stringify(header)).toString('base64') },
    });
    if (status !== 0) throw new Error(`the runtime failed: ${error?.message ?? stdout + stderr}`);
    const verdicts = fs.readFileSync(path.join(folder, 'verdicts'), 'utf8');
    return verdicts.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
