import { InstallOptions } from '../../step/constructs/installable';
import { NamespaceAttributes } from '../../step/constructs/namespace';

/** A Pod Security Standard. */
export enum PodSecurity {
  /** Anything goes. */
  PRIVILEGED = 'privileged',
  /** No known privilege escalation. */
  BASELINE = 'baseline',
  /** Hardened: non-root, no added capabilities. */
  RESTRICTED = 'restricted',
}

/** Limits for each container, as maps such as `{ cpu: '500m', memory: '1Gi' }`. */
export interface ContainerLimits {
  /**
   * The limits of a container that sets none.
   * @default - `max`, if set
   */
  readonly defaultLimits?: Record<string, string>;
  /**
   * The requests of a container that sets none.
   * @default - its limits
   */
  readonly defaultRequests?: Record<string, string>;
  /**
   * The least that a container may request.
   * @default - no bound
   */
  readonly min?: Record<string, string>;
  /**
   * The highest limits that a container may have.
   * @default - no bound
   */
  readonly max?: Record<string, string>;
}

/** A ServiceAccount. */
export interface ServiceAccountSpec {
  /** Its name. */
  readonly name: string;
  /**
   * Its labels.
   * @default - none
   */
  readonly labels?: Record<string, string>;
  /**
   * Its annotations, such as a cloud role to assume.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
}

/** A RoleBinding. Give `clusterRole` or `role`, and at least one subject. */
export interface RoleBindingSpec {
  /**
   * The binding's name.
   * @default - the role's name
   */
  readonly name?: string;
  /**
   * The ClusterRole to grant in this namespace, such as "edit".
   * @default - `role` is granted
   */
  readonly clusterRole?: string;
  /**
   * The Role of this namespace to grant.
   * @default - `clusterRole` is granted
   */
  readonly role?: string;
  /**
   * Users who get it.
   * @default - none
   */
  readonly users?: string[];
  /**
   * Groups that get it.
   * @default - none
   */
  readonly groups?: string[];
  /**
   * Service accounts that get it: "name" in this namespace, or "namespace/name".
   * @default - none
   */
  readonly serviceAccounts?: string[];
}

/** ConfigMaps or Secrets to copy. Give `name` or `selector`. */
export interface CopySpec {
  /** The namespace of the originals. */
  readonly fromNamespace: string;
  /**
   * The original's name.
   * @default - `selector` chooses
   */
  readonly name?: string;
  /**
   * A label selector, such as "grouping=toolkit". It must match at least one.
   * @default - `name` chooses
   */
  readonly selector?: string;
  /**
   * The copy's name, with `name`.
   * @default - the original's
   */
  readonly newName?: string;
}

/** A login to an image registry. */
export interface RegistryCredentials {
  /** The registry's host, with its port if it has one. */
  readonly server: string;
  /** The user. */
  readonly username: string;
  /** The password or token. */
  readonly password: string;
}

/** A pull secret. With neither `fromNamespace` nor `registries`, it is one that something else makes, and is only linked. */
export interface PullSecretSpec {
  /** The Secret's name. */
  readonly name: string;
  /**
   * The namespace to copy it from.
   * @default - it is not copied
   */
  readonly fromNamespace?: string;
  /**
   * The logins to build it from.
   * @default - it is not built
   */
  readonly registries?: RegistryCredentials[];
  /**
   * The service accounts to link it to. The entries that they have are kept.
   * @default ["default"]
   */
  readonly serviceAccounts?: string[];
}

/** What OpenShift's console shows of a project. It is sent only when the project is requested. */
export interface ProjectOptions {
  /**
   * Its title.
   * @default - its name
   */
  readonly displayName?: string;
  /**
   * What it is for.
   * @default - none
   */
  readonly description?: string;
}

/** Lets pods run under one of OpenShift's security context constraints. */
export interface SccGrant {
  /** The SCC, such as "anyuid". */
  readonly scc: string;
  /**
   * The service accounts of this namespace that may use it.
   * @default ["default"]
   */
  readonly serviceAccounts?: string[];
}

/** Props for `NamespaceSetup`. */
export interface NamespaceSetupProps extends NamespaceAttributes, InstallOptions {
  /**
   * Whether the Namespace object itself is applied. Turn it off to furnish a namespace that the user may not change.
   * @default true
   */
  readonly manageNamespace?: boolean;
  /**
   * Requests the namespace as a project on OpenShift, as `oc new-project` does. Give `{}` for no more than that.
   * @default - a Namespace is applied, as on Kubernetes
   */
  readonly project?: ProjectOptions;
  /**
   * SCCs to grant on OpenShift.
   * @default - none
   */
  readonly sccGrants?: SccGrant[];
  /**
   * The namespace's labels.
   * @default - none
   */
  readonly labels?: Record<string, string>;
  /**
   * The namespace's annotations.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
  /**
   * The Pod Security Standard to enforce.
   * @default - the cluster's
   */
  readonly podSecurity?: PodSecurity;
  /**
   * The hard limits of a ResourceQuota named "quota", such as `{ pods: '20', 'requests.cpu': '4' }`.
   * @default - no quota
   */
  readonly quota?: Record<string, string>;
  /**
   * The container limits of a LimitRange named "limits".
   * @default - no limit range
   */
  readonly limitRange?: ContainerLimits;
  /**
   * Service accounts to make.
   * @default - only "default", which Kubernetes makes
   */
  readonly serviceAccounts?: ServiceAccountSpec[];
  /**
   * Roles to grant in the namespace.
   * @default - none
   */
  readonly roleBindings?: RoleBindingSpec[];
  /**
   * ConfigMaps to copy in. A copy is refreshed whenever the step runs.
   * @default - none
   */
  readonly copyConfigMaps?: CopySpec[];
  /**
   * Secrets to copy in. Their content never reaches Terraform.
   * @default - none
   */
  readonly copySecrets?: CopySpec[];
  /**
   * Pull secrets to copy or build, and to link to service accounts.
   * @default - none
   */
  readonly pullSecrets?: PullSecretSpec[];
}
