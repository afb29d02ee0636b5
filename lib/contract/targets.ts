/**
 * What a step can wait for. The judge hands a target to the rule that calls `next_target` with its `rule`, and that
 * reads the other members with `field(TARGET, ...)`.
 */
import { Document, Secret } from './data';
import { HostPlace, Variable } from './header';

/** Every target that synth sends. */
export type Target = Common & (ObjectTarget | ProbeTarget);

/** The target of a rule. */
export type TargetOf<R extends Target['rule']> = Extract<Target, { rule: R }>;

interface Common {
  /** What progress and reports call it; by default what it selects. */
  readonly label?: string;
  readonly optional?: boolean;
  /** In seconds, from when the targets before it have passed. */
  readonly timeout?: number;
}

/** Chooses objects by name, by selector, or with neither, all of the type. */
export interface Selection {
  /** Kind.group, or the bare kind in the core group. */
  readonly type: string;
  readonly namespace?: string;
  readonly name?: string;
  readonly selector?: string;
}

/** Objects whose status is judged, and the pods that may explain it. */
export interface StatusSelection extends Selection {
  readonly pods?: string;
  readonly podNamespace?: string;
  readonly operator?: { readonly selector?: string; readonly namespace: string; readonly container?: string };
}

/** A condition in an object's status. */
export interface WantedCondition {
  readonly type: string;
  readonly status?: string;
  readonly reason?: string;
}

type ObjectTarget =
  | ({ readonly rule: 'rollout'; readonly resource?: string } & Selection)
  | ({ readonly rule: 'exists'; readonly resource?: string } & Selection)
  | ({ readonly rule: 'absent' } & Selection)
  | ({ readonly rule: 'count'; readonly atLeast?: number; readonly atMost?: number } & Selection)
  | ({
      readonly rule: 'condition';
      readonly condition: WantedCondition;
      readonly failOn: WantedCondition[];
      readonly suspectOn: WantedCondition[];
    } & StatusSelection)
  | ({
      readonly rule: 'field';
      readonly path: string;
      readonly oneOf?: string[];
      readonly failOn?: string[];
      readonly suspectOn?: string[];
    } & StatusSelection)
  | ({
      readonly rule: 'logLine';
      readonly contains: string;
      readonly container?: string;
      readonly failOn?: string[];
    } & Selection)
  | { readonly rule: 'nodeRoles'; readonly roles: string[] }
  /** The cluster serves the type of this OLM object. */
  | { readonly rule: 'olm-served'; readonly type: string; readonly namespace?: string; readonly name: string };

/** What an HTTP answer must be like. */
export interface WantedAnswer {
  readonly status?: number;
  readonly bodyEquals?: string;
  readonly bodyContains?: string;
  readonly failOn?: string[];
}

interface HttpRequest extends WantedAnswer {
  readonly rule: 'http';
  /** One header a line. */
  readonly headers?: string;
  readonly secrets?: Secret;
  readonly caCertificate?: string;
  readonly insecure?: boolean;
  readonly followRedirects?: boolean;
  readonly runOn?: HostPlace;
}

type ProbeTarget =
  | ({
      readonly rule: 'service';
      readonly namespace: string;
      readonly name: string;
      /** The path of the API server's proxy. */
      readonly url: string;
    } & WantedAnswer)
  | (HttpRequest & { readonly url: string })
  | { readonly rule: 'tcp'; readonly host: string; readonly port?: number; readonly runOn?: HostPlace }
  | { readonly rule: 'admits'; readonly object: Document }
  | {
      readonly rule: 'command';
      readonly script: string;
      readonly environment: Variable<string | Secret>[];
      readonly attemptTimeout: number;
      readonly failOnExitCodes?: number[];
      readonly runOn?: HostPlace;
    }
  | { readonly rule: 'startup'; readonly runOn: HostPlace; readonly record: string }
  | { readonly rule: 'cloudInit'; readonly runOn: HostPlace; readonly strict?: boolean };

/** An http target with a path in place of its URL, which the runtime adds once it knows the host. */
export type ExposureProbe = Common & HttpRequest & { readonly path: string; readonly url?: undefined };

/** Every target that the runtime makes for itself, with `add_target` or `pair("rule", ...)`. Its values are text. */
export type RuntimeTarget =
  /** An object that the step applied, or that its record names. */
  | (Named<'rollout'> & {
      readonly type: string;
      readonly applied?: string;
      readonly uid?: string;
      readonly generation?: string;
      /** The type of a Service. */
      readonly hint?: string;
      /** How the record says that it came to be the stack's. */
      readonly origin?: string;
    })
  | (Named<'exists'> & { readonly type: string; readonly origin?: string })
  /** The key of a SecretValue. */
  | (Named<'field'> & { readonly type: string; readonly path: string })
  | (Named<'gone'> & { readonly type: string; readonly uid: string })
  /** The hooks of a release, while Helm runs. */
  | {
      readonly rule: 'helm';
      readonly label: string;
      readonly namespace: string;
      readonly revision: string;
      /** Whether Helm waits for the release's objects before its last hooks. */
      readonly waits?: string;
    }
  /** A line of the document "objects", which is judged with no cluster. */
  | { readonly rule: 'given'; readonly line: string }
  | { readonly rule: 'release-status'; readonly label: string; readonly status: string }
  /** What must be known before subscribing. It makes the target "operator". */
  | ({ readonly rule: 'operator-survey'; readonly namespace: string } & Placed)
  | (Named<'operator'> &
      Placed & {
        readonly head: string;
        readonly nearest: string;
        readonly moved: string;
        readonly stalePlan: string;
      })
  | (Named<'operator-status'> & Placed)
  | (Named<'operator-removal'> & { readonly policy: string; readonly mode: string });

interface Named<R extends string> {
  readonly rule: R;
  readonly namespace: string;
  readonly name: string;
}

/** The runtime adds this to each target that synth sent, too. */
export interface Placed {
  /** The place in the plan of the gate, or of the action that made the target. */
  readonly at: string;
}
