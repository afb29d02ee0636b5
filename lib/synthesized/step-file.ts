import { KubeObject } from '../contract/data';
import { Plan, Sent } from '../contract/plan';
import { PLACEHOLDER, SECRET_MARK } from '../terraform/encoder';

/** A line of a step's file, with values in place of its tokens. */
export interface Line {
  readonly document: string;
  readonly json: string;
  /** The indexes of the tokens that it held. */
  readonly tokens: number[];
}

/** A step's file, decoded as base/unpack.awk does it. */
export class StepFile {
  public readonly lines: Line[];
  public readonly plan: Sent<Plan>;

  /** `unread` stands for each SecretValue, which only an apply reads. */
  public constructor(text: string, values: unknown[], unread = '(secret)') {
    this.lines = text
      .split('\n')
      .filter(Boolean)
      .map((line) => {
        const tab = line.indexOf('\t');
        const tokens: number[] = [];
        const json = line
          .slice(tab + 1)
          .replace(SECRET_MARK, unread)
          .replace(PLACEHOLDER, (_, mode: string, index: string) => {
            tokens.push(Number(index));
            return fill(mode, values[Number(index)]);
          });
        return { document: line.slice(0, tab), json, tokens };
      });
    this.plan = JSON.parse(this.document('plan')[0].json);
  }

  public document(name: string): Line[] {
    return this.lines.filter((line) => line.document === name);
  }

  /** Whether a value of the plan is the name of a document. */
  public isDocument(name: unknown): name is string {
    return typeof name === 'string' && name.startsWith('document-') && this.document(name).length > 0;
  }

  /** The objects that are applied as they stand. Others, such as a chart's, are known only at apply. */
  public objectLines(): Line[] {
    return (this.plan.actions ?? []).flatMap((action) =>
      action.type === 'apply' ? this.document(action.objects) : [],
    );
  }

  public objects(): KubeObject[] {
    return this.objectLines().map(({ json }) => JSON.parse(json));
  }
}

function fill(mode: string, value: unknown): string {
  if (mode === 't') return JSON.stringify(typeof value === 'string' ? value : JSON.stringify(value)).slice(1, -1);
  if (mode === 's' && typeof value !== 'object') return JSON.stringify(String(value));
  if (mode === 'n' && typeof value === 'string' && /^-?(0|[1-9]\d*)(\.\d+)?$/.test(value)) return value;
  return JSON.stringify(value);
}
