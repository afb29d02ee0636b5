import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { AWKS, describeEach, tempFolder } from '../support';
import { awkEnvironment, programOptions } from '../support/awk';

const objectOf = (spec: unknown) => ({
  apiVersion: 'v1',
  kind: 'Thing',
  metadata: { name: 'it', uid: 'u', resourceVersion: '7' },
  spec,
});

/** RFC 7386. */
function merge(target, patch) {
  if (typeof patch !== 'object' || Array.isArray(patch)) return patch;
  const result = typeof target === 'object' && !Array.isArray(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = merge(result[key], value);
  }
  return result;
}

describeEach(AWKS, ({ command: [awk, ...awkArgs] }) => {
  const work = tempFolder('patch');
  mkdirSync(join(work, 'plan'));
  const write = (name: string, value: unknown) =>
    writeFileSync(join(work, name), `${JSON.stringify(value, null, 4)}\n`);
  write('plan/at.revert', true);

  function run(name: string, ...args: string[]): string | undefined {
    const files = programOptions('features/patch/tree', `features/patch/${name}`);
    const { status, stdout, stderr } = spawnSync(awk, [...awkArgs, ...files, ...args, '/dev/null'], {
      env: awkEnvironment(work),
      encoding: 'utf8',
    });
    expect(stderr).toBe('');
    return status === 3 ? undefined : stdout;
  }

  /** Notes a patch from `original` to `patched`, and gives what a revert makes of `live`. */
  function revert(original: unknown, patched: unknown, live = patched): { spec: unknown; left: string } {
    write('patch.base', objectOf(original));
    write('patch.result', objectOf(patched));
    write('patch.live', objectOf(live));
    writeFileSync(join(work, 'patch.notes'), '');
    writeFileSync(
      join(work, 'patch.notes'),
      JSON.parse(run('notes', 'at=at', 'patched=patch.result')!).stringData.notes,
    );
    writeFileSync(join(work, 'patch.base'), run('undo')!);
    const delta = JSON.parse(run('delta', 'wanted=patch.base') ?? '{"metadata":{"resourceVersion":"7"}}');
    expect(delta.metadata).toEqual({ resourceVersion: '7' });
    return { spec: merge(objectOf(live), delta).spec, left: readFileSync(join(work, 'patch.left'), 'utf8').trim() };
  }

  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ name, value: '1' }));

  test.each([
    ['a field that another changed stays', { x: 1, y: 1 }, { x: 2, y: 2 }, { x: 2, y: 3 }, { x: 1, y: 3 }, 'spec.y'],
    ['a number is not its text', { x: 1 }, { x: 2 }, { x: '2' }, { x: '2' }, 'spec.x'],
    [
      'a map that we made keeps what others put in',
      {},
      { m: { 'a.b/c': '1' } },
      { m: { 'a.b/c': '1', 'd': '2' } },
      { m: { d: '2' } },
      '',
    ],
    [
      'a map that we emptied is filled again beside theirs',
      { m: { a: '1' } },
      {},
      { m: { b: '2' } },
      { m: { a: '1', b: '2' } },
      '',
    ],
    [
      'a named element is found where it has moved to',
      { l: [a] },
      { l: [{ ...a, value: '2' }] },
      { l: [b, { ...a, value: '2' }] },
      { l: [b, a] },
      '',
    ],
    [
      'an element that we added and another changed stays',
      { l: [a] },
      { l: [a, b] },
      { l: [a, { name: 'b' }] },
      { l: [a, { name: 'b' }] },
      'spec.l[b]',
    ],
    ['a removed element returns to its place', { l: [a, b, c] }, { l: [a, c] }, { l: [a, c] }, { l: [a, b, c] }, ''],
    [
      'only our arguments go',
      { l: ['-v', 'a'] },
      { l: ['-v', 'a', '-v', 'b'] },
      { l: ['-v', 'a', '-v', 'b', '-x'] },
      { l: ['-v', 'a', '-x'] },
      '',
    ],
    [
      'a replaced argument does not return beside theirs',
      { l: ['-v=1'] },
      { l: ['-v=2'] },
      { l: ['-v=3'] },
      { l: ['-v=3'] },
      'spec.l',
    ],
    ['a part that is gone is not made again', { l: [a] }, { l: [{ ...a, value: '2' }] }, { l: [b] }, { l: [b] }, ''],
  ])('%s', (_title, original, patched, live, spec, left) => {
    expect(revert(original, patched, live)).toEqual({ spec, left });
  });

  test('any change that nobody has touched is taken back exactly', () => {
    const text = fc.constantFrom('', '1', '01', 'a"b', 'c\\', '\\"', 'é\n&', '{[,:');
    const { map } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        text,
        fc.constantFrom(0, 1, -1.5, true, false),
        tie('map'),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.array(fc.record({ name: text, value: text }), { maxLength: 3 }),
      ),
      map: fc.dictionary(fc.constantFrom('name', 'a.b', 'q"', '0'), tie('value'), {
        maxKeys: 3,
        noNullPrototype: true,
      }),
    }));
    fc.assert(
      fc.property(
        map,
        map,
        (original, patched) => void expect(revert(original, patched)).toEqual({ spec: original, left: '' }),
      ),
      { seed: 5, numRuns: 30 },
    );
  });
});
