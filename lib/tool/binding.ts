import { Construct } from 'constructs';
import { KubeObject } from '../kubernetes/object';
import { RawObject } from '../kubernetes/prepare';
import { Checks } from '../step/checks';
import { Action } from '../step/data';
import { Need } from '../step/step';

/** What a Source is bound to. */
export interface SourceContext {
  readonly scope: Construct;
  readonly checks: Checks;
  readonly namespace?: string;
}

/** What a Source comes to: objects that are known at synth, or actions that make them at apply. */
export interface BoundSource {
  readonly objects?: RawObject[];
  readonly actions?: Action[];
  readonly needs?: Need[];
  /** The Helm release that manages the objects, in the shape of an object, so that it can be declared only once. */
  readonly release?: KubeObject;
}
