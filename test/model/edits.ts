/** What a user, a neighbour or bad luck does between two applies. Any edit may follow any other, so any may be left out. */

export const SOURCES = ['objects', 'token', 'url', 'kustomize', 'chart'] as const;
export const POLICIES = ['default', 'retain', 'destroy'] as const;
export const MISHAPS = ['interrupt', 'kill', 'cut', 'hang'] as const;

export type SourceKind = (typeof SOURCES)[number];
export type Policy = (typeof POLICIES)[number];
type Switch = 'on' | 'off';

export type CodeEdit =
  | [verb: 'declare', object: string, tool: string]
  | [verb: 'change' | 'drop', object: string]
  | [verb: 'object-policy', object: string, policy: Policy]
  | [verb: 'object-take', object: string, take: Switch]
  | [verb: 'drop-tool', tool: string]
  | [verb: 'rename' | 'rename-release', tool: string, suffix: number]
  | [verb: 'source', tool: string, source: SourceKind]
  | [verb: 'policy', tool: string, policy: Policy]
  | [verb: 'take' | 'optional', tool: string, value: Switch]
  | [verb: 'depend', tool: string, on: string];

/** Strikes one apply, some milliseconds after its steps have printed so many lines. */
export type Mishap = [verb: (typeof MISHAPS)[number], lines: number, delay: number];

export type Edit =
  | CodeEdit
  | Mishap
  /** For one apply. */
  | [verb: 'fail-gate' | 'fail-download', tool: string]
  /** Someone else creates the object, if it is not there. */
  | [verb: 'plant', object: string]
  /** The credentials are revoked and replaced. */
  | [verb: 'rotate'];

/** Each round of edits is followed by an apply, and the last by a destroy too. */
export type History = Edit[][];

export function isMishap(edit: Edit): edit is Mishap {
  return (MISHAPS as readonly string[]).includes(edit[0]);
}

export function formatHistory(history: History): string {
  return history.map((round) => round.map((edit) => edit.join(' ')).join(', ')).join('; ');
}

export function parseHistory(text: string): History {
  const parts = (whole: string, separator: string | RegExp): string[] =>
    whole
      .split(separator)
      .map((part) => part.trim())
      .filter(Boolean);
  const parseEdit = (edit: string): Edit =>
    parts(edit, /\s/).map((word) => (/^\d+$/.test(word) ? Number(word) : word)) as Edit;
  return parts(text, ';').map((round) => parts(round, ',').map(parseEdit));
}
