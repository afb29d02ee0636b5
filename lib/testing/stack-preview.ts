/* eslint-disable @typescript-eslint/no-explicit-any -- jsii's JSON type */
import { TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { Installation } from '../step/installation';
import { StepFile } from '../synthesized/step-file';
import { readSteps, SynthesizedStep } from '../synthesized/steps';

/** What one construct will do. A token stands as its Terraform expression, such as "${var.tag}". */
export interface StepPreview {
  /** The construct's path in its stack. */
  readonly path: string;
  /** The objects that it applies, with their namespaces filled in. Those made at apply, such as a chart's, are not among them. */
  readonly objects: any[];
  /** What it waits for besides the health of what it applied. Each has a `rule`, and the values that the rule reads. */
  readonly gates: any[];
  /** What it does, in order. Each has a `type`, such as "apply", "copy" or "subscribe", and that action's settings. */
  readonly actions: any[];
  /** The paths of all the steps that end before it starts, whether directly or through other resources. */
  readonly after: string[];
}

/** What a stack will install, as plain data for tests. It needs no cluster and no Terraform, and writes no file. */
export class StackPreview {
  /** The preview of a stack as it is now. Any construct in the stack will do. */
  public static of(stack: Construct): StackPreview {
    const contents = Installation.find(stack)?.contents();
    const steps = contents
      ? readSteps(TerraformStack.of(stack).toTerraform(), (name) => String(contents.get(name)))
      : [];
    return new StackPreview(steps.filter(isInstall).map(previewOf));
  }

  /** The steps' paths, each after all that it depends on. Steps that do not depend on each other run at the same time. */
  public readonly order: string[];
  /** The objects of all the steps. */
  public readonly objects: any[];

  /** @param steps The steps, in the same order as `order`. */
  private constructor(public readonly steps: StepPreview[]) {
    this.order = steps.map((step) => step.path);
    this.objects = steps.flatMap((step) => step.objects);
  }

  /** The step of the construct with that path in the stack. Throws if there is none. */
  public step(path: string): StepPreview {
    const step = this.steps.find((it) => it.path === path);
    if (!step) throw new Error(`no step has the path "${path}"; the stack has: ${this.order.join(', ') || 'none'}`);
    return step;
  }

  /** The one object of that kind and name. Throws if there is none, or if there are several and no namespace tells them apart. */
  public findObject(kind: string, name: string, namespace?: string): any {
    const ofKind = this.objects.filter((it) => it.kind === kind);
    const found = ofKind.filter(
      ({ metadata }) => metadata.name === name && (namespace === undefined || metadata.namespace === namespace),
    );
    if (found.length === 1) return found[0];
    const names = (objects: any[]): string =>
      objects.map(({ metadata }) => [metadata.namespace, metadata.name].filter(Boolean).join('/')).join(', ');
    if (found.length > 1)
      throw new Error(
        `several objects are ${kind} "${name}": ${names(found)}; give a namespace, or look in one step's objects`,
      );
    throw new Error(
      `no object is ${kind} "${name}"${namespace ? ` in "${namespace}"` : ''}; of that kind the stack has: ${names(ofKind) || 'none'}`,
    );
  }
}

function isInstall(step: SynthesizedStep): boolean {
  return step.role !== 'cluster';
}

function previewOf(step: SynthesizedStep): StepPreview {
  const file = new StepFile(step.text, step.tokens);
  const inline = (_: string, value: unknown): unknown =>
    file.isDocument(value) ? file.document(value).map(({ json }) => JSON.parse(json)) : value;
  const { actions = [], gates = [] } = JSON.parse(JSON.stringify(file.plan), inline);
  return {
    path: step.path,
    objects: file.objects(),
    gates,
    actions,
    after: [...step.after].filter(isInstall).map(({ path }) => path),
  };
}
