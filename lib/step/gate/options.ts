import type { Host } from '../host/host';
import { Duration } from '../../core/duration';

/** What every gate takes. */
export interface GateOptions {
  /**
   * Whether its failure only warns, so that the step goes on. Give it a `timeout`, or it may take the step's whole time.
   * @default false
   */
  readonly optional?: boolean;
  /**
   * How long it may take, once the gates before it have passed.
   * @default - until the step's deadline
   */
  readonly timeout?: Duration;
}

/** A gate that can look from another machine. */
export interface ProbeGateOptions extends GateOptions {
  /**
   * The host to run the probe on, for what only it can reach.
   * @default - where Terraform runs
   */
  readonly runOn?: Host;
}

/** A gate on something in a namespace. */
export interface NamespacedGateOptions extends GateOptions {
  /**
   * The namespace to look in.
   * @default - the construct's
   */
  readonly namespace?: string;
}

/** Chooses objects by `name`, by `selector`, or with neither, all of the kind. */
export interface ObjectGateOptions extends NamespacedGateOptions {
  /** The kind, such as "Deployment". */
  readonly kind: string;
  /**
   * The API version, such as "argoproj.io/v1beta1". Only its group is used.
   * @default - that of the built-in kind
   */
  readonly apiVersion?: string;
  /**
   * The object's name.
   * @default - `selector` chooses
   */
  readonly name?: string;
  /**
   * A label selector, such as "app=web".
   * @default - `name` chooses
   */
  readonly selector?: string;
}

/** Options for `Gate.count`. */
export interface CountGateOptions extends ObjectGateOptions {
  /**
   * The fewest that must exist. For none, use `Gate.absent`.
   * @default 1
   */
  readonly atLeast?: number;
  /**
   * The most that may exist.
   * @default - no bound
   */
  readonly atMost?: number;
}

/** The pods of an operator, whose log explains the resources that it manages. */
export interface OperatorPods {
  /** Their label selector. */
  readonly selector: string;
  /**
   * Their namespace.
   * @default - the resource's
   */
  readonly namespace?: string;
  /**
   * The container whose log to quote.
   * @default - all of them
   */
  readonly container?: string;
}

/** A gate on the status of objects, usually custom resources. */
export interface StatusGateOptions extends ObjectGateOptions {
  /**
   * A label selector for the pods that the object causes. They are diagnosed while it is not ready.
   * @default - no pods are looked at
   */
  readonly pods?: string;
  /**
   * The operator that manages the object. Its pods are diagnosed, and the errors in its log are quoted.
   * @default - no operator is looked at
   */
  readonly operator?: OperatorPods;
}

/** A condition in an object's status. */
export interface ConditionMatch {
  /** Its type, such as "Ready". */
  readonly type: string;
  /**
   * Its status.
   * @default "True"
   */
  readonly status?: string;
  /**
   * Its reason.
   * @default - any
   */
  readonly reason?: string;
}

/** Options for `Gate.condition`. */
export interface ConditionGateOptions extends StatusGateOptions, ConditionMatch {
  /**
   * Conditions that fail the gate at once.
   * @default - none
   */
  readonly failOn?: ConditionMatch[];
  /**
   * Conditions that fail the gate once they have lasted for the grace.
   * @default - none
   */
  readonly suspectOn?: ConditionMatch[];
}

/** Options for `Gate.field`. */
export interface FieldGateOptions extends StatusGateOptions {
  /** The field, such as "status.phase" or "status.loadBalancer.ingress[0].ip". */
  readonly path: string;
  /**
   * The values that pass. Write a number or a boolean as text.
   * @default - any value that is not empty
   */
  readonly oneOf?: string[];
  /**
   * Values that fail the gate at once.
   * @default - none
   */
  readonly failOn?: string[];
  /**
   * Values that fail the gate once they have lasted for the grace.
   * @default - none
   */
  readonly suspectOn?: string[];
}

/** What an HTTP answer must be like. */
export interface HttpExpectation {
  /**
   * The status code.
   * @default - any from 200 to 299
   */
  readonly status?: number;
  /**
   * The whole body, apart from white space around it.
   * @default - any
   */
  readonly bodyEquals?: string;
  /**
   * Text that the body must contain.
   * @default - any
   */
  readonly bodyContains?: string;
  /**
   * Texts that fail the gate at once when an answer that does not pass contains one.
   * @default - none
   */
  readonly failOn?: string[];
}

/** Options for `Gate.service`. */
export interface ServiceGateOptions extends NamespacedGateOptions, HttpExpectation {
  /** The Service's name. */
  readonly name: string;
  /**
   * The Service's port.
   * @default - `portName`, or else its one unnamed port
   */
  readonly port?: number;
  /**
   * The name of the Service's port.
   * @default - `port` chooses
   */
  readonly portName?: string;
  /**
   * The path, with any query.
   * @default "/"
   */
  readonly path?: string;
  /**
   * Whether the port speaks TLS. The API server does not verify its certificate.
   * @default false
   */
  readonly https?: boolean;
}

/** Options for `Gate.http`. */
export interface HttpGateOptions extends ProbeGateOptions, HttpExpectation {
  /** The URL to GET. */
  readonly url: string;
  /**
   * Request headers. Their values are kept out of plans, output and arguments.
   * @default - none
   */
  readonly headers?: Record<string, string>;
  /**
   * A token to send as `Authorization: Bearer`.
   * @default - none
   */
  readonly bearerToken?: string;
  /**
   * The PEM text of the CA to trust.
   * @default - the runner's CAs
   */
  readonly caCertificate?: string;
  /**
   * Whether to accept any certificate.
   * @default false
   */
  readonly insecure?: boolean;
  /**
   * Whether to follow redirects, and judge the last answer.
   * @default false
   */
  readonly followRedirects?: boolean;
}

/** Options for `Gate.tcp`. */
export interface TcpGateOptions extends ProbeGateOptions {
  /** The name or address to connect to. */
  readonly host: string;
  /** The port. */
  readonly port: number;
}

/** Options for `Gate.admits`. */
export interface AdmitsGateOptions extends GateOptions {
  /** The Kubernetes object to try. It is never stored. */
  readonly manifest: any; // eslint-disable-line @typescript-eslint/no-explicit-any -- jsii's JSON type
}

/** Options for `Gate.logLine`. Give `pod` or `selector`. */
export interface LogLineGateOptions extends NamespacedGateOptions {
  /** Text that a line must contain. */
  readonly contains: string;
  /**
   * The pod's name.
   * @default - `selector` chooses
   */
  readonly pod?: string;
  /**
   * A label selector. Every pod that it matches must log the line.
   * @default - `pod` chooses
   */
  readonly selector?: string;
  /**
   * The container whose log to read.
   * @default - all of them
   */
  readonly container?: string;
  /**
   * Texts that fail the gate at once when one comes before the line.
   * @default - none
   */
  readonly failOn?: string[];
}

/** Options for `Gate.command`. */
export interface CommandGateOptions extends ProbeGateOptions {
  /** A script, checked and run as a HostScript's is. KUBECONFIG points at the cluster if it runs where the client does. */
  readonly script: string;
  /**
   * What progress and reports call it.
   * @default "command"
   */
  readonly description?: string;
  /**
   * Variables for the script.
   * @default - none
   */
  readonly environment?: Record<string, string>;
  /**
   * Variables whose values are kept out of plans, output and arguments.
   * @default - none
   */
  readonly secrets?: Record<string, string>;
  /**
   * How long one run may take before it is ended and tried again.
   * @default - 30 seconds
   */
  readonly attemptTimeout?: Duration;
  /**
   * Exit codes that fail the gate at once.
   * @default - every failure is tried again
   */
  readonly failOnExitCodes?: number[];
}
