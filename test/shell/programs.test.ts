import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RUNTIME_SOURCE, TABLES_SOURCE } from '../../lib/step/runtime';
import { AWKS, describeEach, tempFolder } from '../support';
import { awkEnvironment, programOptions } from '../support/awk';
import { indexRuntime } from '../support/runtime-index';

const called = indexRuntime(RUNTIME_SOURCE).flatMap(({ uses }) => uses.filter(({ kind }) => kind === 'program'));
const PROGRAMS = [
  ...new Set(called.map(({ text }) => text.replace(/^(?!(base|kube|judge|inventory)\/)/, 'features/'))),
];

describeEach(AWKS, ({ command: [awk, ...args] }) => {
  const work = tempFolder('programs');

  function run(program: string, text: string, input = '') {
    writeFileSync(join(work, 'first.awk'), text);
    const all = [...args, '-f', join(work, 'first.awk'), ...programOptions(program)];
    return spawnSync(awk, all, { env: awkEnvironment(work), input, encoding: 'utf8' });
  }

  test('every program that the shell calls exists, and loads with its libraries', () => {
    expect(PROGRAMS.length).toBeGreaterThan(50);
    const faults = PROGRAMS.map((program) => run(program, 'BEGIN { exit }\nEND { exit 7 }\n'));
    expect(faults.filter(({ status }) => status !== 7).map(({ stderr }) => stderr)).toEqual([]);
  });

  test.each(['errors.tsv', 'reasons.tsv'])('every pattern of %s compiles, and each row is whole', (table) => {
    const rows = readFileSync(join(TABLES_SOURCE, table), 'utf8').match(/^[^#\n].*/gm)!;
    expect(
      rows.filter((row) => !/^[\w-]+\t[\w-]+\t(pending|suspect|hopeless)(\t[^\t]+){3}\tKI\d{3}$/.test(row)),
    ).toEqual([]);
    const tools = [...new Set(rows.map((row) => row.split('\t')[0]))];
    const text = `{ print match_row("${table}", $0, "nothing known", error) }\nEND { exit }\n`;
    const { stdout, stderr } = run('judge/targets', text, `${tools.join('\n')}\n`);
    const hasDefault = (tool: string) => rows.some((row) => row.startsWith(`${tool}\t`) && row.split('\t')[3] === '-');
    expect([stdout, stderr]).toEqual([tools.map((tool) => `${Number(hasDefault(tool))}\n`).join(''), '']);
  });

  test.each([
    [{ releaseClientVersion: '4.15.0-0.okd-2024-03-10-010116' }, 'v1.28 (oc 4.15.0-0.okd'],
    [{}, 'of no known release'],
  ])("OKD's oc with %j is %s", (release, said) => {
    const versions = {
      clientVersion: { gitVersion: 'v4.2.0-alpha.0-2205-g48dcf59' },
      serverVersion: { gitVersion: 'v1.28.7' },
    };
    const { stdout } = run('inventory/versions', '', JSON.stringify({ ...versions, ...release }));
    expect(stdout.split('\n')).toEqual([expect.stringContaining(said), '']);
  });

  test('a kind with no row goes by its group, and then as a custom resource', () => {
    const text = '{ print rank_of($0), tier_of($0), is_built_in($0), holds_data($0) }\nEND { exit }\n';
    const types = 'PersistentVolumeClaim\nBinding\nDeviceClass.resource.k8s.io\nCrate.fruit.example\n@helm\n';
    expect(run('judge/targets', text, types).stdout).toBe('3 60 1 1\n3 60 1 0\n3 60 1 0\n6 10 0 0\n0 65 0 0\n');
  });
});
