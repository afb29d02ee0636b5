/** Cuts a failing history down until no round and no edit can be left out. */

/** `fails` is costly, so no history is tried twice, and edits go in halves before they go singly. */
export async function shrink<T>(history: T[][], fails: (candidate: T[][]) => Promise<boolean>): Promise<T[][]> {
  const tried = new Set<string>();
  let shortest = history;

  const attempt = async (rounds: T[][]): Promise<boolean> => {
    const candidate = rounds.filter((round) => round.length > 0);
    const key = JSON.stringify(candidate);
    if (candidate.length === 0 || tried.has(key)) return false;
    tried.add(key);
    if (!(await fails(candidate))) return false;
    shortest = candidate;
    return true;
  };
  const dropRounds = async (): Promise<void> => {
    for (let at = shortest.length - 1; at >= 0; at--) await attempt(splice(shortest, at, 1));
  };
  const joinRounds = async (): Promise<void> => {
    for (let at = shortest.length - 2; at >= 0; at--)
      await attempt(splice(shortest, at, 2, [...shortest[at], ...shortest[at + 1]]));
  };
  const dropEdits = async (count: number): Promise<void> => {
    for (let at = shortest.length - 1; at >= 0; at--) {
      for (let end = shortest[at].length; end > 0 && shortest[at].length > count; end -= count) {
        const start = Math.max(0, end - count);
        await attempt(splice(shortest, at, 1, splice(shortest[at], start, end - start)));
      }
    }
  };

  for (let before; before !== shortest;) {
    before = shortest;
    await dropRounds();
    const longest = Math.max(...shortest.map((round) => round.length));
    for (let count = longest >> 1; count > 0; count >>= 1) await dropEdits(count);
    await joinRounds();
  }
  return shortest;
}

function splice<T>(items: T[], start: number, count: number, ...replacements: T[]): T[] {
  return [...items.slice(0, start), ...replacements, ...items.slice(start + count)];
}
