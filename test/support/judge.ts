/** Runs the runtime's real judge on objects given by the test, with no cluster and with a clock that the test moves. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { awkEnvironment, judgeOptions } from './awk';
import { tempFolder } from './cleanup';
import { which } from '../sandbox/programs';

const FASTEST_AWK = which('mawk') ?? 'awk';
const START = 1_800_000_000;
const VERDICTS: Record<number, Round['outcome']> = { 10: 'ready', 11: 'failed', 12: 'waiting' };

export interface Round {
  readonly outcome: 'ready' | 'failed' | 'waiting';
  /** The finding on file, a "part <tab> text" line each. */
  readonly finding: string;
  /** What this round printed. */
  readonly printed: string;
}

export interface TaskAnswer {
  readonly status?: number;
  readonly out?: string;
  readonly err?: string;
}

export interface JudgeOptions {
  /** The awk to run, as a command line. By default the one that the runtime would choose. */
  readonly awk?: string[];
  readonly grace?: number;
  readonly timeout?: number;
  /** Further leaves of the plan. */
  readonly plan?: Record<string, string>;
  /** Answers a task, such as `log` with its namespace, pod, container and "current" or "previous". */
  readonly task?: (name: string, ...args: string[]) => TaskAnswer;
  /** What kubectl prints when it fails to read a type; undefined if it can. */
  readonly refuse?: (type: string) => string | undefined;
}

const typeOf = ({ apiVersion, kind }: any): string =>
  apiVersion.includes('/') ? `${kind}.${apiVersion.split('/')[0]}` : kind;

/** The target that an apply adds for an object. */
export function applied(object: any): object {
  const { name, namespace = '-', uid, generation } = object.metadata;
  return {
    rule: 'rollout',
    applied: true,
    type: typeOf(object),
    namespace,
    name,
    uid,
    generation,
    hint: object.spec?.type,
  };
}

function flat(value: any, path = ''): string {
  if (value === undefined || value === null) return '';
  if (typeof value !== 'object')
    return `\x1e${path}\x1f${JSON.stringify(String(value)).slice(1, -1).replace(/\\\\/g, '\x03').replace(/\\"/g, '\x04')}`;
  const prefix = path && `${path}.`;
  const members = Object.entries(value).map(([key, item]) => flat(item, prefix + key));
  return members.join('') + (Array.isArray(value) ? `\x1e${prefix}#\x1f${value.length}` : '');
}

export class Judge {
  /** Every task that the rules have asked for, as "name argument ...". */
  readonly tasks: string[] = [];
  /** Every read of the cluster that the planner has asked for, as "fetch" or "watch TYPE FILTER". */
  readonly reads: string[] = [];
  private readonly work = tempFolder('judge');
  private readonly watches = new Map<string, { type: string; namespace: string; sent: Map<string, any> }>();
  private version = 0;

  /** A target is a gate as the runtime gets it: `applied(object)`, or `{ rule, ... }`. */
  constructor(
    targets: object[],
    private readonly options: JudgeOptions = {},
  ) {
    for (const folder of ['gate', 'plan', 'documents']) mkdirSync(join(this.work, folder));
    for (const [name, value] of Object.entries({ 'cluster.cli': 'kubectl', ...options.plan }))
      writeFileSync(join(this.work, 'plan', name), value);
    writeFileSync(join(this.work, 'clock'), `${START} ${options.timeout ?? 600} ${options.grace ?? 120}\n`);
    writeFileSync(
      this.file('targets'),
      targets.map((target, index) => `${flat({ at: `gates.${index}`, ...target })}\x1e\n`).join(''),
    );
  }

  /** The timestamp of a second of the wait. */
  static time(second: number): string {
    return new Date((START + second) * 1000).toISOString().replace('.000', '');
  }

  /** Shows the judge the whole cluster at that second of the wait, and serves its requests until it has none. */
  at(second: number, cluster: any[]): Round {
    const resourceVersion = ++this.version * 1000;
    const objects = cluster.map((it, index) => ({
      ...it,
      metadata: { ...it.metadata, resourceVersion: String(resourceVersion + index) },
    }));
    let printed = '';
    for (let turn = 0; turn < 30; turn++) {
      this.feedWatches(objects);
      const { outcome, stdout } = this.run(second);
      printed += stdout;
      if (outcome !== 'waiting' || !this.serve(objects)) return this.round(outcome, printed);
    }
    throw new Error(`the judge never stops asking:\n${readFileSync(this.file('requests'), 'utf8')}`);
  }

  /** A single round, as on a runner so slow that seconds pass between two. */
  once(second: number, cluster: any[]): Round {
    this.feedWatches(cluster);
    const { outcome, stdout } = this.run(second);
    this.serve(cluster);
    return this.round(outcome, stdout);
  }

  /** Writes a file of the step's working folder, as an action would. */
  write(name: string, text: string): void {
    writeFileSync(join(this.work, name), text);
  }

  private round(outcome: Round['outcome'], printed: string): Round {
    const file = join(this.work, 'finding');
    return { outcome, printed, finding: outcome !== 'ready' && existsSync(file) ? readFileSync(file, 'utf8') : '' };
  }

  private file(name: string): string {
    return join(this.work, 'gate', name);
  }

  private run(second: number): { outcome: Round['outcome']; stdout: string } {
    const files = judgeOptions(readFileSync(this.file('targets'), 'utf8').includes('operator'));
    const [awk, ...rest] = this.options.awk ?? [FASTEST_AWK];
    const env = awkEnvironment(this.work);
    const { status, stdout, stderr } = spawnSync(awk, [...rest, '-v', `NOW=${START + second}`, ...files, '/dev/null'], {
      env,
      encoding: 'utf8',
    });
    if (!VERDICTS[status!] || stderr) throw new Error(`the judge ended with status ${status}:\n${stdout}${stderr}`);
    return { outcome: VERDICTS[status!], stdout };
  }

  private serve(objects: any[]): boolean {
    const requests = readFileSync(this.file('requests'), 'utf8')
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split('\t'));
    for (const [verb, number, ...args] of requests) {
      if (verb === 'fetch' || verb === 'watch')
        this.reads.push([verb, ...(verb === 'watch' ? [args[0], args[2]] : [])].join(' '));
      if (verb === 'fetch')
        this.answer(number, this.fetch(args[0], readFileSync(this.file(`${number}.arguments`), 'utf8'), objects));
      if (verb === 'watch') this.watch(number, args[0].replace(/\.v1\.$/, ''), args[1]);
      if (verb === 'task') {
        this.tasks.push(args.filter((it) => it !== '-').join(' '));
        this.answer(number, this.options.task?.(args[0], ...args.slice(1)) ?? {});
      }
    }
    return requests.length > 0;
  }

  private answer(number: string, { status = 0, out = '', err = '' }: TaskAnswer): void {
    for (const [ending, text] of Object.entries({ out, err, status: `${status}\n` }))
      writeFileSync(this.file(`${number}.${ending}`), text);
  }

  private fetch(namespace: string, request: string, objects: any[]): TaskAnswer {
    const wanted = request
      .trim()
      .split(/[\n,]/)
      .map((it) => it.replace(/\.v1\.(\/|$)/, '$1').split('/'));
    const err = wanted.map(([type]) => this.options.refuse?.(type)).find(Boolean);
    if (err) return { status: 1, err };
    const items = objects.filter((it) =>
      wanted.some(([type, name]) => isIn(it, type, namespace) && (name ?? it.metadata.name) === it.metadata.name),
    );
    return { out: JSON.stringify({ apiVersion: 'v1', items, kind: 'List' }, undefined, 4) };
  }

  private watch(number: string, type: string, namespace: string): void {
    const err = this.options.refuse?.(type);
    if (err) this.answer(number, { status: 1, err });
    else this.watches.set(number, { type, namespace, sent: new Map() });
  }

  private feedWatches(objects: any[]): void {
    for (const [number, watch] of this.watches) {
      if (this.options.refuse?.(watch.type)) {
        writeFileSync(this.file(`${number}.status`), 'ended\n');
        this.watches.delete(number);
        continue;
      }
      const now = new Map(
        objects
          .filter((it) => isIn(it, watch.type, watch.namespace))
          .map((it) => [`${it.metadata.namespace}/${it.metadata.name}`, it]),
      );
      const events = [
        ...[...now]
          .filter(([key, it]) => watch.sent.get(key) !== it)
          .map(([, object]) => ({ type: 'MODIFIED', object })),
        ...[...watch.sent].filter(([key]) => !now.has(key)).map(([, object]) => ({ type: 'DELETED', object })),
      ];
      writeFileSync(this.file(`${number}.out`), events.map((event) => `${JSON.stringify(event)}\n`).join(''), {
        flag: 'a',
      });
      watch.sent = now;
    }
  }
}

function isIn(object: any, type: string, namespace: string): boolean {
  return typeOf(object) === type && (namespace === '*' || (object.metadata.namespace ?? namespace) === namespace);
}
