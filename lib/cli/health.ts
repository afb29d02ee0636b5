import { buffer } from 'node:stream/consumers';
import { Command, counted } from './command';
import { HealthRule } from '../contract/health-rule';
import { Checks } from '../core/checks';
import { healthTable } from '../core/health-rules';
import { openLists, RawObject } from '../core/prepare';
import { textOf } from '../core/text';
import { SourceFiles } from '../core/files/source-files';
import { parseDocuments } from '../core/files/yaml';
import { Health, ObjectHealth } from '../testing/health';

async function documentsIn(file: string, prop: string): Promise<RawObject[]> {
  const files = new SourceFiles(new Checks(''), prop);
  if (file !== '-') return parseDocuments(files.text(file), file, files);
  const origin = 'standard input';
  const bytes = await buffer(process.stdin);
  files.count(bytes.length, origin);
  const text = textOf(bytes, origin, (problem, remedy) => files.refuse(problem, remedy));
  return parseDocuments(text, origin, files);
}

async function rulesIn(file: string): Promise<HealthRule[]> {
  const rules = (await documentsIn(file, '--rules')).flatMap(({ value }) => value) as HealthRule[];
  healthTable(rules, new Checks(file), 'rules');
  return rules;
}

function describe({ state, kind, namespace, name, detail }: ObjectHealth): string {
  const line = `${state.padEnd(13)}${kind} ${namespace ? `${namespace}/` : ''}${name}${detail && `: ${detail}`}`;
  return line.replace(/\p{Cc}/gu, ' ');
}

export const health: Command = {
  operands: 'FILE',
  summary: 'Judge the objects of a YAML or JSON file as a gate would ("-" is standard input)',
  options: ['rules', 'json'],
  failure: 'an object is progressing or unhealthy',
  async run(files, { json, rules }) {
    if (files.length !== 1) throw new Error('give one file of objects, or "-" for standard input');
    const healthRules = rules === undefined ? undefined : await rulesIn(rules);
    const documents = await documentsIn(files[0], 'the file');
    if (documents.length === 0) throw new Error(`${files[0]} has no objects; give what kubectl get -o yaml prints`);
    const given = documents.flatMap(openLists);
    const stray = given.find(({ value }) => typeof Object(value).kind !== 'string');
    if (stray) throw new Error(`${stray.origin} has no kind; give what kubectl get -o yaml prints`);
    const objects = Health.judge(
      given.map(({ value }) => value),
      { healthRules },
    );
    const count = (state: string): number => objects.filter((it) => it.state === state).length;
    const counts = ['healthy', 'progressing', 'unhealthy', 'unchecked'].filter(count).map((it) => `${count(it)} ${it}`);
    const listed = objects.map((it) => ({ ...it, namespace: it.namespace ?? null }));
    return {
      passed: count('progressing') + count('unhealthy') === 0,
      lines: json
        ? [JSON.stringify({ objects: listed }, null, 2)]
        : [...objects.map(describe), [counted(objects.length, 'object'), ...counts].join(', ')],
    };
  },
};
