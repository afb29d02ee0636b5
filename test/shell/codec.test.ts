import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Token } from 'cdktf';
import { Document } from '../../lib/contract/data';
import { EncodedPlan } from '../../lib/terraform/encoder';
import { Values } from '../../lib/terraform/values';
import { AWKS, describeEach, tempFolder } from '../support';
import { awkEnvironment, programOptions } from '../support/awk';
import { awkwardTexts } from '../support/awkward';

const TEXTS = awkwardTexts(1, 300);

/** A token's line, as Values has Terraform write it. The round-trip test of test/cluster/sources has the real one do so. */
function lineOf(value: unknown): string {
  const json = JSON.stringify(value);
  return `-${json[0]}${new URLSearchParams({ v: typeof value === 'string' ? value : json }).toString().slice(2)}`;
}

describeEach(AWKS, ({ command }) => {
  /** Encodes a plan whose tokens stand for those values, and unpacks it with the runtime's own programs. */
  function unpack(values: unknown[], planOf: (tokens: any[]) => object) {
    const work = tempFolder('codec');
    const known = new Values(() => 'none');
    const tokens = values.map((value) =>
      typeof value === 'string' || value === null
        ? Token.asString({ resolve: () => value })
        : Token.asAny({ resolve: () => value }),
    );
    tokens.forEach((token) => known.add(token));
    for (const folder of ['plan', 'documents']) mkdirSync(join(work, folder));
    writeFileSync(join(work, 'step'), new EncodedPlan(planOf(tokens), known).text);
    writeFileSync(join(work, 'values'), values.map(lineOf).join('\n'));
    const run = (program: string, file: string) => {
      const sources = programOptions(program);
      const env = awkEnvironment(work);
      const { status, stdout, stderr } = spawnSync(command[0], [...command.slice(1), ...sources, file], {
        cwd: work,
        env,
        encoding: 'utf8',
      });
      if (status !== 0 || stderr) throw new Error(`${program} ended with ${status}: ${stdout}${stderr}`);
      return stdout;
    };
    run('base/unpack', 'step');
    run('base/explode', 'documents/plan');
    return { run, read: (name: string) => readFileSync(join(work, name), 'utf8') };
  }

  const mixed = (values: string[]) => TEXTS.flatMap((text, n) => [text, values[n], `${text}${values.at(-n)}${text}`]);

  test('literals and tokens reach a document and the leaves of the plan exactly', () => {
    const { read } = unpack(TEXTS, (tokens) => ({ document: new Document([mixed(tokens)]), leaves: mixed(tokens) }));
    expect(JSON.parse(read('documents/document-1'))).toEqual(mixed(TEXTS));
    expect(mixed(TEXTS).map((_, n) => read(`plan/leaves.${n}`))).toEqual(mixed(TEXTS));
  });

  test('a token of any type keeps it', () => {
    const values = [0, -1.5, true, null, [], TEXTS, Object.fromEntries(TEXTS.map((text) => [text, { text }]))];
    expect(
      JSON.parse(unpack(values, (tokens) => ({ document: new Document([tokens]) })).read('documents/document-1')),
    ).toEqual(values);
  });

  test('a null inside a string is refused', () => {
    expect(() => unpack([null], ([token]) => ({ text: `a${token}` }))).toThrow(
      'a token that is part of a string is null',
    );
  });

  test('a large value arrives whole', () => {
    const large = TEXTS.join('').repeat(40);
    expect(unpack([large], ([token]) => ({ text: `${large}${token}` })).read('plan/text') === large + large).toBe(true);
  });

  test('values for Helm hold no character that YAML would refuse or fold', () => {
    const texts = [...TEXTS, '\x7f\x80\x85\x9f\u2029\ufffe\uffff'];
    const yaml = unpack([], () => ({ document: new Document([texts]) })).run(
      'features/tool/helm/as-yaml',
      'documents/document-1',
    );
    expect(yaml).not.toMatch(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/);
    expect(JSON.parse(yaml)).toEqual(texts);
  });
});
