import { ITerraformDependable } from 'cdktf';
import type { Cluster } from './cluster';

/** A namespace to install into. What is given it comes after it. */
export interface INamespace extends ITerraformDependable {
  /** The cluster that it is in. */
  readonly cluster: Cluster;
  /** Its name. */
  readonly name: string;
}

/** Says which existing namespace is meant. */
export interface NamespaceAttributes {
  /** The cluster that it is in. */
  readonly cluster: Cluster;
  /** Its name. */
  readonly name: string;
}
