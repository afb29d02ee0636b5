import { Annotations } from 'cdktf';
import { Construct } from 'constructs';
import { BoundInstallMode } from './install-mode';
import { Checks } from '../../core/checks';
import { containsToken } from '../../core/tokens';
import { INamespace } from '../../step/constructs/namespace';

/** What a subscription means for the others in its namespace. */
export interface Tenant {
  readonly scope: Construct;
  readonly namespace: INamespace;
  readonly mode?: BoundInstallMode;
  readonly manual: boolean;
}

const TENANTS = new WeakMap<Construct, Tenant[]>();

/** Refuses an install mode that a neighbour rules out, and warns of approvals that will hold each other up. */
export function joinNeighbours(tenant: Tenant, checks: Checks): void {
  const { cluster, name } = tenant.namespace;
  const tenants = TENANTS.get(cluster) ?? [];
  const neighbours = tenants.filter((other) => other.namespace.name === name);

  const rival = neighbours.find((other) => conflict(other.mode, tenant.mode));
  if (rival) {
    checks.refuse(
      'installMode',
      `is ${describe(tenant.mode!)}, and "${rival.scope.node.path}" asks for ${describe(rival.mode!)} in the same namespace`,
      'a namespace has one OperatorGroup, so give both the same mode, or each a namespace of its own',
    );
  }
  const entangled = neighbours.find((other) => other.manual || tenant.manual);
  if (entangled) {
    Annotations.of(tenant.scope).addWarning(
      `shares its namespace with "${entangled.scope.node.path}", and one of them is pinned or Manual. OLM makes one InstallPlan ` +
        "for a whole namespace, so each will wait for the other's approval. Give a pinned operator a namespace of its own",
    );
  }
  TENANTS.set(cluster, [...tenants, tenant]);
}

function conflict(one?: BoundInstallMode, other?: BoundInstallMode): boolean {
  if (!one || !other) return false;
  if (containsToken([one, other])) return [one, other].some(({ type }) => type === 'AllNamespaces');
  return describe(one) !== describe(other);
}

function describe({ type, namespaces }: BoundInstallMode): string {
  if (!namespaces) return type;
  return containsToken(namespaces) ? 'a list of namespaces' : `the namespaces ${namespaces.join(', ')}`;
}
