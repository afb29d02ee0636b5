import * as fs from 'node:fs';
import { Construct } from 'constructs';
import { parseManifests } from './yaml';
import { RawObject } from '../kubernetes/prepare';
import { Checks } from '../step/checks';
import { Action } from '../step/data';
import { Need } from '../step/step';
import { hasToken } from '../step/tokens';

/**
 * What a Source is bound to.
 * @internal
 */
export interface SourceContext {
  readonly scope: Construct;
  readonly checks: Checks;
  readonly namespace?: string;
}

/**
 * What a Source comes to: objects that are known at synth, or actions that make them at apply.
 * @internal
 */
export interface BoundSource {
  readonly objects?: RawObject[];
  readonly actions?: Action[];
  readonly needs?: Need[];
}

/** Where a tool's objects come from. */
export class Source {
  /** Kubernetes objects, such as cdk8s's `toJson()` gives. Any part of one may be a token. */
  public static objects(objects: any[]): Source { // eslint-disable-line @typescript-eslint/no-explicit-any -- jsii's JSON type
    return new Source(({ checks }) => ({
      objects: checks.list('source', objects).map((value, index) => ({ value, origin: `objects[${index}]` })),
    }));
  }

  /** A YAML or JSON file of one or more objects, read at synth. A relative path starts where the app runs. */
  public static yamlFile(path: string): Source {
    return new Source(({ checks }) => {
      if (hasToken(checks.text('source', path))) checks.refuse('source', 'has a token in its path', 'give a path that is known at synth');
      if (!fs.existsSync(path)) checks.refuse('source', `names the file ${path}, which does not exist`, 'correct the path');
      return { objects: parseManifests(fs.readFileSync(path, 'utf8'), path, (problem) => checks.refuse('source', problem, 'correct that line')) };
    });
  }

  private constructor(private readonly bind: (context: SourceContext) => BoundSource) {}

  /** @internal */
  public _bind(context: SourceContext): BoundSource {
    return this.bind(context);
  }
}
