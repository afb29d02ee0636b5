import { objectTarget } from '../gate/object-targets';
import { StepHosts } from '../host/step-hosts';
import { Checks } from '../step/checks';

/** One object in a cluster. */
export interface ObjectReference {
  /** Its kind, such as "Deployment". */
  readonly kind: string;
  /** Its name. */
  readonly name: string;
  /**
   * Its API version, such as "config.openshift.io/v1".
   * @default - that of the built-in kind
   */
  readonly apiVersion?: string;
  /**
   * Its namespace.
   * @default - the construct's, unless the kind has none
   */
  readonly namespace?: string;
}

/**
 * An object as the runtime names it.
 * @internal
 */
export interface Located {
  readonly type: string;
  readonly namespace?: string;
  readonly name: string;
  /** The type as kubectl takes it, with the version if one was given. */
  readonly resource: string;
}

/** @internal */
export function locate(reference: ObjectReference | undefined, own: string | undefined, checks: Checks): Located {
  if (reference === undefined) return checks.refuse('', 'is missing', "give the object's kind and name");
  const { kind, apiVersion } = reference;
  const name = checks.text('name', reference.name);
  const context = { checks, hasCluster: true, namespace: own, hosts: new StepHosts() };
  const { type, namespace } = objectTarget('exists', reference, context) as unknown as Located;
  const [group, version] = apiVersion?.split('/') ?? [];
  return {
    type,
    namespace,
    name,
    resource: version ? `${kind}.${version}.${group}` : type === kind ? `${kind}.v1.` : type,
  };
}
