import { objectTarget } from './object-targets';
import { StepHosts } from '../host/step-hosts';
import { Located } from '../../contract/actions';
import { Checks } from '../../core/checks';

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

/** @internal */
export function locate(reference: ObjectReference | undefined, own: string | undefined, checks: Checks): Located {
  if (reference === undefined) return checks.refuse('', 'is missing', "give the object's kind and name");
  const { kind, apiVersion } = reference;
  const name = checks.text('name', reference.name);
  const context = { checks, hasCluster: true, namespace: own, hosts: new StepHosts() };
  const { type, namespace } = objectTarget('exists', reference, context);
  const [group, version] = apiVersion?.split('/') ?? [];
  return {
    type,
    namespace,
    name,
    resource: version ? `${kind}.${version}.${group}` : type === kind ? `${kind}.v1.` : type,
  };
}
