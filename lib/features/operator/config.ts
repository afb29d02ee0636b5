/* eslint-disable @typescript-eslint/no-explicit-any -- jsii's JSON type */

/** What an operator's containers ask for and may use, such as `{ cpu: '100m', memory: '128Mi' }`. */
export interface OperatorResources {
  /**
   * What is reserved.
   * @default - nothing
   */
  readonly requests?: Record<string, string>;
  /**
   * What may be used.
   * @default - no limit
   */
  readonly limits?: Record<string, string>;
}

/** What OLM changes in an operator's Deployments. Lists and objects have the shape that they have in a pod. */
export interface OperatorConfig {
  /**
   * Variables for every container. They can be read in the Subscription, so give secrets by `envFrom`.
   * @default - the bundle's own
   */
  readonly env?: Record<string, string>;
  /**
   * ConfigMaps and Secrets whose keys become variables.
   * @default - none
   */
  readonly envFrom?: any[];
  /**
   * Replaces the resources of every container.
   * @default - the bundle's own
   */
  readonly resources?: OperatorResources;
  /**
   * The labels of the nodes that it may run on.
   * @default - the bundle's own
   */
  readonly nodeSelector?: Record<string, string>;
  /**
   * Tolerations to add.
   * @default - none
   */
  readonly tolerations?: any[];
  /**
   * The pods' affinity.
   * @default - the bundle's own
   */
  readonly affinity?: any;
  /**
   * Volumes to add.
   * @default - none
   */
  readonly volumes?: any[];
  /**
   * Mounts to add to every container.
   * @default - none
   */
  readonly volumeMounts?: any[];
  /**
   * Annotations for the Deployments and their pods.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
}
