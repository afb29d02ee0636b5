import { KubeObject } from '../kubernetes/object';

/** What a step does: the runtime calls `action_<type>`, which reads the other members from the plan. */
export interface Action {
  readonly type: string;
  readonly [member: string]: unknown;
}

/** What a step waits for: the runtime hands it to the rule of that name. */
export interface Target {
  readonly rule: string;
  readonly [member: string]: unknown;
}

/** Objects to apply. In the plan it becomes the name of a document; each object gets a trigger of its own. */
export class Manifest {
  public constructor(public readonly objects: KubeObject[]) {}
}

/** A payload too large or too structured for the plan. In the plan it becomes the name of a file of JSON lines. */
export class Document {
  public constructor(public readonly lines: unknown[]) {}
}

/** A value that must show in no plan and no output. In the plan it is the value itself. */
export class Secret {
  public constructor(public readonly value: unknown) {}
}

/** A Terraform expression of our own, such as `self.id`. Never made from user input. */
export class Expression {
  /** `size` gives the most bytes that its value can have, where that is known. */
  public constructor(
    public readonly text: string,
    public readonly size?: () => number,
  ) {}
}

/** An Expression over values that may hold tokens or user text, each of which `expressionOf` makes safe. */
export class Formula {
  public constructor(public readonly compose: (expressionOf: (value: unknown) => string) => string) {}
}
