import { CodeEdit, formatHistory, MISHAPS, parseHistory, SOURCES } from '../model/edits';
import { generateHistory } from '../model/generator';
import { Apply, Model, Snapshot, Violation } from '../model/model';
import { Program } from '../model/program';
import { shrink } from '../model/shrinker';

/** A model with a program, and a cluster that holds whatever the test says. */
class Story {
  private readonly model = new Model();
  private readonly program = new Program();
  private readonly values = new Map<string, number>();

  plant(id: string): void {
    this.model.plant(id, id);
  }

  /** `live` lists objects, as "ID" or "ID=UID", and releases, as "@NAME". */
  apply(edits: string, live: string, apply: Partial<Apply> = {}): string[] {
    for (const edit of parseHistory(edits).flat()) this.program.edit(edit as CodeEdit);
    const tools = this.program.tools();
    if (apply.green !== false && !apply.failedDownloads)
      for (const { id, value } of tools.flatMap(({ objects }) => objects)) this.values.set(id, value);
    return rulesOf(this.model.afterApply({ tools, green: true, ...apply }, this.snapshot(live)));
  }

  destroy(live: string, records: string[] = []): string[] {
    return rulesOf(this.model.afterDestroy(true, { ...this.snapshot(live), records }));
  }

  private snapshot(live: string): Snapshot {
    const words = live.split(' ').filter(Boolean);
    const objects = words.filter((word) => !word.startsWith('@')).map((word) => word.split('='));
    return {
      objects: new Map(objects.map(([id, uid = id]) => [id, { uid, value: this.values.get(id) }])),
      releases: new Map(words.filter((word) => word.startsWith('@')).map((word) => [word.slice(1), 'deployed'])),
      records: [],
    };
  }
}

function rulesOf(violations: Violation[]): string[] {
  return violations.map(({ rule }) => rule);
}

function after(edits: string, live: string): Story {
  const story = new Story();
  expect(story.apply(edits, live)).toEqual([]);
  return story;
}

describe('the model', () => {
  const chart = ['declare map-1 b, declare claim-1 b', 'map-1 claim-1 @b0'] as const;
  const retained = ['declare map-1 a, policy a retain', 'map-1'] as const;
  const plain = ['declare map-1 a', 'map-1'] as const;
  const space = ['declare space-1 a, declare space-1-map c, policy a destroy', 'space-1 space-1-map'] as const;

  test.each([
    ['a move that keeps the UID', chart, 'declare claim-1 a', 'map-1 claim-1 @b0', []],
    ['a move that changes the UID', chart, 'declare claim-1 a', 'map-1 claim-1=new @b0', ['declared lost']],
    ['a declared object that is gone', plain, 'rename a 1', '', ['declared lost', 'not applied']],
    ['a dropped object that is gone', plain, 'drop map-1', '', []],
    ['a dropped object that is left', plain, 'drop map-1', 'map-1', ['left over']],
    ['a retained object that is gone', retained, 'drop map-1', '', ['kept lost']],
    ['a claim that goes as it leaves a chart', chart, 'drop claim-1', 'map-1 @b0', ['kept lost']],
    ['a dropped release that stays for its claim', chart, 'drop-tool b', 'map-1 claim-1 @b0', []],
    ['such a release that loses a part', chart, 'drop-tool b', 'claim-1 @b0', ['kept lost']],
    ['a renamed release that is left', chart, 'rename-release b 1', 'map-1 claim-1 @b0 @b1', ['left over']],
    ['a namespace that stays for what it holds', space, 'drop space-1', 'space-1 space-1-map', []],
    ['an object that nothing declares', plain, 'rename a 1', 'map-1 map-2', ['written']],
  ] as const)('judges %s', (_, [first, firstLive], edits, live, rules) => {
    expect(after(first, firstLive).apply(edits, live)).toEqual(rules);
  });

  test('lets an adopted object go only once it is taken over', () => {
    const destroyAfter = (edits: string): string[] => {
      const story = new Story();
      story.plant('map-1');
      return [...story.apply(edits, 'map-1'), ...story.destroy('')];
    };
    expect(destroyAfter('declare map-1 a, policy a destroy')).toEqual(['kept lost']);
    expect(destroyAfter('declare map-1 a, take a on')).toEqual([]);
  });

  test('lets an adopted object move into a chart, but not once it was dropped', () => {
    const adopted = (): Story => {
      const story = new Story();
      story.plant('map-1');
      expect(story.apply(...plain)).toEqual([]);
      return story;
    };
    expect(adopted().apply('declare map-1 b', 'map-1 @b0')).toEqual([]);
    const story = adopted();
    expect(story.apply('drop map-1', 'map-1')).toEqual([]);
    expect(story.apply('declare map-1 b', 'map-1', { green: false })).toEqual([]);
    expect(story.apply('', 'map-1 @b0')).toEqual(['outcome', 'written', 'written']);
  });

  test('keeps a CRD for a foreign resource, even with DESTROY', () => {
    const story = after('declare crd-1 a, policy a destroy', 'crd-1');
    story.plant('crd-1-guest');
    expect(story.destroy('crd-1 crd-1-guest')).toEqual([]);
    expect(story.destroy('')).toEqual(['kept lost', 'kept lost']);
  });

  test.each(['map-1', ''])('accepts either policy after an interrupted apply, with "%s" left', (live) => {
    const story = after(...plain);
    expect(story.apply('policy a retain', 'map-1', { green: false, struck: true })).toEqual([]);
    expect(story.apply('drop map-1', live)).toEqual([]);
  });

  test('allows no sweep while an optional source is unknown', () => {
    const edits = 'drop map-1, declare map-2 c, optional c on';
    expect(after(...plain).apply(edits, 'map-1', { failedDownloads: ['c'] })).toEqual([]);
    expect(after(...plain).apply(edits, '', { failedDownloads: ['c'] })).toEqual(['kept lost']);
  });

  test('wants an apply red with a failed gate, and green with no fault', () => {
    expect(after(...plain).apply('', 'map-1', { failedGates: ['a'] })).toEqual(['outcome']);
    expect(after(...plain).apply('', 'map-1', { green: false })).toEqual(['outcome']);
  });

  test('wants no object, release or record after a destroy', () => {
    expect(after(...chart).destroy('')).toEqual([]);
    expect(after(...chart).destroy('claim-1 @b0', ['record'])).toEqual(['left over', 'left over', 'left over']);
  });
});

describe('histories', () => {
  test('depend on the seed alone, and can be read back from their text', () => {
    const history = generateHistory(7, 10);
    expect(generateHistory(7, 4)).toEqual(history.slice(0, 4));
    expect(generateHistory(8, 10)).not.toEqual(history);
    expect(parseHistory(formatHistory(history))).toEqual(history);
  });

  test('hold every kind of edit and source', () => {
    const words = new Set(generateHistory(1, 200).flat(2));
    const verbs = `declare change drop drop-tool rename rename-release source policy object-policy take object-take
      optional depend plant fail-gate fail-download rotate`.split(/\s+/);
    expect([...verbs, ...MISHAPS, ...SOURCES].filter((word) => !words.has(word))).toEqual([]);
  });
});

describe('the shrinker', () => {
  const history = [0, 1, 2, 3].map((round) => [1, 2, 3, 4, 5, 6, 7, 8].map((edit) => 10 * round + edit));
  const roundOf = (candidate: number[][], edit: number): number => candidate.findIndex((it) => it.includes(edit));

  test('keeps only the edits that matter, in as few rounds as they allow, and tries nothing twice', async () => {
    const tried: string[] = [];
    const shortest = await shrink(history, async (candidate) => {
      tried.push(JSON.stringify(candidate));
      const [first, second, third] = [3, 17, 35].map((edit) => roundOf(candidate, edit));
      return first >= 0 && second > first && third >= second;
    });
    expect(shortest).toEqual([[3], [17, 35]]);
    expect(new Set(tried).size).toBe(tried.length);
    expect(tried.length).toBeLessThan(history.flat().length);
  });

  test('drops an edit that mattered only while another was there', async () => {
    const fails = async (candidate: number[][]): Promise<boolean> =>
      roundOf(candidate, 11) >= 0 && (roundOf(candidate, 1) < 0 || roundOf(candidate, 38) >= 0);
    expect(await shrink(history, fails)).toEqual([[11]]);
  });

  test('gives back a history of which nothing can be left out', async () => {
    expect(await shrink(history, async () => false)).toEqual(history);
  });
});
