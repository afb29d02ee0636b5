/**
 * Something that an object may show. Give `condition` or `path`.
 *
 * A path has dots between its parts, as in "status.phase" or "metadata.annotations.example.com/paused". `[0]` picks an
 * element of a list, and `[*]` stands for each.
 */
export interface HealthTest {
  /**
   * The type of a condition. One that speaks of an older generation does not count, and of several the last does.
   * @default - the test is on `path`
   */
  readonly condition?: string;
  /**
   * The status that the condition must have: "True", "False" or "Unknown".
   * @default "True"
   */
  readonly status?: string;
  /**
   * The reasons of which the condition must have one.
   * @default - any
   */
  readonly reasons?: string[];
  /**
   * The path of a field; or, with `condition`, of the list of conditions.
   * @default - "status.conditions", with `condition`
   */
  readonly path?: string;
  /**
   * The values of which the field must have one. Numbers and booleans are written as text.
   * @default - any value that is not empty
   */
  readonly oneOf?: string[];
  /**
   * Text that the field, or the condition's message, must contain.
   * @default - none
   */
  readonly contains?: string;
  /**
   * The path of a field that this one must equal.
   * @default - none
   */
  readonly equalsPath?: string;
  /**
   * The path of a number that this one must reach. A number that is not set counts as 0.
   * @default - none
   */
  readonly atLeastPath?: string;
  /**
   * Whether, with `[*]` in the path, every element must pass rather than one. There must be at least one.
   * @default false
   */
  readonly every?: boolean;
  /**
   * Whether to turn the outcome round. `also` is not turned.
   * @default false
   */
  readonly negate?: boolean;
  /**
   * Further tests that must all hold too.
   * @default - none
   */
  readonly also?: HealthTest[];
}

/**
 * When objects of a kind are healthy. The lists are tried in the order below, and one test of a list is enough. An object
 * that passes none is waited for.
 */
export interface HealthRule {
  /** The API group, such as "cert-manager.io". It is "" for the core group, and "*.example.com" for all under that. */
  readonly group: string;
  /** The kind, or "*" for every kind of the group that has no rule of its own. */
  readonly kind: string;
  /**
   * Whether the kind has no status, so that existing is all that can be asked. It excludes the tests.
   * @default false
   */
  readonly statusless?: boolean;
  /**
   * It passes as unchecked, whatever its status, as when the code declares it paused.
   * @default - never
   */
  readonly exempt?: HealthTest[];
  /**
   * It cannot heal, and the step fails at once.
   * @default - never
   */
  readonly failed?: HealthTest[];
  /**
   * It is sick but may heal, and the step fails once that has lasted for the grace.
   * @default - never
   */
  readonly degraded?: HealthTest[];
  /**
   * It is on its way, even if a test for `healthy` holds.
   * @default - never
   */
  readonly progressing?: HealthTest[];
  /**
   * It is healthy.
   * @default - required, unless the kind is `statusless`
   */
  readonly healthy?: HealthTest[];
  /**
   * The paths of fields that say what is wrong. A condition's own message is always quoted.
   * @default ["status.message"]
   */
  readonly messagePaths?: string[];
  /**
   * The labels of the operator's pods, in any namespace, as kubectl takes them. A report quotes their state and log.
   * @default - the pods whose service account may write this kind's status
   */
  readonly operatorSelector?: string;
}
