/** The options of the command line. A command gets only those that it lists. */
export interface Options {
  readonly 'format'?: string;
  readonly 'json'?: boolean;
  readonly 'output'?: string;
  readonly 'rules'?: string;
  readonly 'terraform'?: string;
  readonly 'timeout'?: string;
  readonly 'var'?: string[];
  readonly 'var-file'?: string[];
}

/** What a command found. A command that cannot tell throws. */
export interface Outcome {
  readonly passed: boolean;
  readonly lines: string[];
}

/** A command of the command line. */
export interface Command {
  readonly operands: string;
  readonly summary: string;
  readonly options: (keyof Options)[];
  /** What exit status 1 means, if the command has it. */
  readonly failure?: string;
  readonly run: (operands: string[], options: Options) => Promise<Outcome>;
}

/** "1 step", "2 steps". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}
