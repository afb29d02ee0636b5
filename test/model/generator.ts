/** Makes a history of a seed. */
import fc from 'fast-check';
import { CodeEdit, Edit, History, isMishap, MISHAPS, POLICIES, SOURCES } from './edits';
import { isDownloaded, Program, TOOLS } from './program';
import { IDS, THINGS } from './things';

/** A weight, and what makes such an edit. It gives undefined where it has nothing to work on. */
type Choice = [weight: number, make: () => Edit | undefined];

/** The first round only declares. A longer history of a seed starts with the shorter one. */
export function generateHistory(seed: number, rounds: number, editsPerRound = 8): History {
  const generator = new Generator(seed);
  return Array.from({ length: rounds }, (_, round) => generator.round(editsPerRound, round === 0));
}

class Generator {
  private readonly numbers: Iterator<number>;
  private readonly program = new Program();
  /** What was ever declared or planted, and so may well exist. */
  private readonly met = new Set<string>();

  constructor(seed: number) {
    [this.numbers] = fc.sample(fc.infiniteStream(fc.nat()), { seed, numRuns: 1, unbiased: true });
  }

  round(length: number, isFirst: boolean): Edit[] {
    const edits: Edit[] = [];
    while (edits.length < length) {
      const choices = this.choices();
      const [, make] = isFirst ? choices[0] : this.pick(choices.flatMap((it) => Array<Choice>(it[0]).fill(it)));
      const edit = make();
      if (edit && !(isMishap(edit) && edits.some(isMishap))) edits.push(edit);
    }
    return edits;
  }

  private choices(): Choice[] {
    const tools = this.program.tools();
    const keys = tools.map(({ key }) => key);
    const declared = tools.flatMap(({ objects }) => objects.map(({ id }) => id));
    const free = IDS.filter((id) => !declared.includes(id) && (!THINGS[id].within || this.met.has(THINGS[id].within)));
    const declarable = free.filter((id) => !THINGS[id].onlyForeign);
    const plantable = free.filter((id) => !THINGS[id].neverForeign);
    const charts = tools.filter(({ source }) => source === 'chart').map(({ key }) => key);
    const downloaded = tools.filter(isDownloaded);
    const optionalFirst = [...downloaded, ...downloaded.filter(({ optional }) => optional)].map(({ key }) => key);
    const target = (): string => this.pick(keys.length >= 3 && this.below(4) > 0 ? keys : TOOLS);
    const toggle = (): 'on' | 'off' => this.pick(['on', 'off']);
    const event = (among: string[], make: (it: string) => Edit) => (): Edit | undefined =>
      among.length > 0 ? make(this.pick(among)) : undefined;
    const code = (among: string[], make: (it: string) => CodeEdit) => (): Edit | undefined => {
      const edit = event(among, make)() as CodeEdit | undefined;
      return edit && this.program.edit(edit) ? edit : undefined;
    };
    return [
      [3 * declarable.length + 10, code(declarable, (id) => ['declare', this.meet(id), target()])],
      [30, code(declared, (id) => ['declare', id, target()])],
      [12, code(declared, (id) => ['change', id])],
      [20, code(declared, (id) => ['drop', id])],
      [5, code(keys, (key) => ['drop-tool', key])],
      [10, code(keys, (key) => ['rename', key, this.below(3)])],
      [10, code(charts, (key) => ['rename-release', key, this.below(3)])],
      [18, code(keys, (key) => ['source', key, this.pick([...SOURCES, 'chart'])])],
      [12, code(keys, (key) => ['policy', key, this.pick([...POLICIES, 'default', 'destroy'])])],
      [12, code(declared, (id) => ['object-policy', id, this.pick([...POLICIES, 'default', 'destroy'])])],
      [4, code(keys, (key) => ['take', key, toggle()])],
      [4, code(declared, (id) => ['object-take', id, toggle()])],
      [10, code(keys, (key) => ['optional', key, toggle()])],
      [8, code(keys, (key) => ['depend', key, this.pick(keys)])],
      [14, event(plantable, (id) => ['plant', this.meet(id)])],
      [2, event(keys, (key) => ['fail-gate', key])],
      [3, event(optionalFirst, (key) => ['fail-download', key])],
      [5, () => [this.pick([...MISHAPS, 'kill']), 1 + this.below(3 * keys.length + 6), this.below(600)]],
      [2, () => ['rotate']],
    ];
  }

  private meet(id: string): string {
    this.met.add(id);
    return id;
  }

  private below(limit: number): number {
    return this.numbers.next().value % limit;
  }

  private pick<const T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}
