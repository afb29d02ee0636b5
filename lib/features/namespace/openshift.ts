import { NamespaceSetupProps } from './props';
import { Action } from '../../contract/actions';
import { Document } from '../../contract/data';
import { Checks } from '../../core/checks';

const RBAC = 'rbac.authorization.k8s.io';

/** The action that requests the project. */
export function projectAction({ name, project, manageNamespace }: NamespaceSetupProps, checks: Checks): Action {
  if (manageNamespace === false)
    checks.refuse('project', 'would create the namespace, but manageNamespace is false', 'drop one of the two');
  if (/^(openshift|kube|kubernetes)(-|$)/.test(name)) {
    checks.refuse(
      'project',
      `cannot be requested under the reserved name ${JSON.stringify(name)}`,
      'drop project, so that a Namespace is applied',
    );
  }
  const request = {
    apiVersion: 'project.openshift.io/v1',
    kind: 'ProjectRequest',
    metadata: { name },
    displayName: project?.displayName,
    description: project?.description,
  };
  return { type: 'project', name, request: new Document([request]) };
}

/** A Role and a RoleBinding for each SCC. The ClusterRoles that OpenShift ships cover only its own SCCs. */
export function sccObjects({ name: namespace, sccGrants }: NamespaceSetupProps, checks: Checks): object[] {
  const grants = checks.each('sccGrants', sccGrants, ({ scc, serviceAccounts = ['default'] }, within) => {
    const name = `scc-${within.name('scc', scc, 'subdomain')}`;
    const accounts = within
      .list('serviceAccounts', serviceAccounts)
      .map((account) => within.name('serviceAccounts', account, 'subdomain'));
    if (accounts.length === 0)
      within.refuse('serviceAccounts', 'is empty', 'name at least one, or leave it out for "default"');
    const common = { apiVersion: `${RBAC}/v1`, metadata: { name } };
    const rules = [
      {
        apiGroups: ['security.openshift.io'],
        resources: ['securitycontextconstraints'],
        resourceNames: [scc],
        verbs: ['use'],
      },
    ];
    const subjects = accounts.map((account) => ({ kind: 'ServiceAccount', namespace, name: account }));
    return [
      { ...common, kind: 'Role', rules },
      { ...common, kind: 'RoleBinding', roleRef: { apiGroup: RBAC, kind: 'Role', name }, subjects },
    ];
  });
  return grants.flat();
}
