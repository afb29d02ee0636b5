import { Action } from '../../contract/actions';
import { KubeObject } from '../../contract/data';

/** An action that fails plainly if the cluster does not serve an OLM object's kind, where applying it would wait. */
export function requireOlm({ apiVersion, kind, metadata: { name, namespace } }: KubeObject): Action {
  return {
    type: 'await',
    gates: [{ rule: 'olm-served', type: `${kind}.${apiVersion.split('/')[0]}`, namespace, name }],
  };
}
