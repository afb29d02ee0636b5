import { NamespaceSetupProps, PodSecurity, RegistryCredentials, RoleBindingSpec } from './props';
import { Checks } from '../../core/checks';
import { base64Text, jsonText, mergeMaps } from '../../core/tokens';

const RBAC = 'rbac.authorization.k8s.io';

/** The objects that a NamespaceSetup applies. */
export function namespaceObjects(props: NamespaceSetupProps, checks: Checks): object[] {
  const core = (kind: string, name: string, rest: object, metadata?: object): object => ({
    apiVersion: 'v1',
    kind,
    metadata: { name, ...metadata },
    ...rest,
  });
  const { limitRange: limits } = props;
  const limit = limits && {
    type: 'Container',
    default: limits.defaultLimits,
    defaultRequest: limits.defaultRequests,
    min: limits.min,
    max: limits.max,
  };
  return [
    ...(props.manageNamespace === false
      ? refuseMetadata(props, checks)
      : [core('Namespace', props.name, {}, namespaceMetadata(props, checks))]),
    ...(props.quota ? [core('ResourceQuota', 'quota', { spec: { hard: props.quota } })] : []),
    ...(limit ? [core('LimitRange', 'limits', { spec: { limits: [limit] } })] : []),
    ...checks.each('serviceAccounts', props.serviceAccounts, ({ name, labels, annotations }, within) =>
      core('ServiceAccount', within.name('name', name, 'subdomain'), {}, { labels, annotations }),
    ),
    ...checks.each('roleBindings', props.roleBindings, (binding, within) => roleBinding(binding, props.name, within)),
    ...checks
      .each('pullSecrets', props.pullSecrets, ({ name, registries }, within) => {
        if (registries === undefined) return [];
        return [
          core('Secret', name, {
            type: 'kubernetes.io/dockerconfigjson',
            data: { '.dockerconfigjson': dockerConfig(registries, within) },
          }),
        ];
      })
      .flat(),
  ];
}

function namespaceMetadata({ labels, annotations, podSecurity }: NamespaceSetupProps, checks: Checks): object {
  checks.member('podSecurity', podSecurity, { PodSecurity });
  return {
    annotations,
    labels: mergeMaps(labels, podSecurity && { 'pod-security.kubernetes.io/enforce': podSecurity as string }),
  };
}

function refuseMetadata(props: NamespaceSetupProps, checks: Checks): [] {
  const given = (['labels', 'annotations', 'podSecurity'] as const).find((prop) => props[prop] !== undefined);
  return given
    ? checks.refuse(given, 'would change the Namespace, but manageNamespace is false', 'drop one of the two')
    : [];
}

function roleBinding(binding: RoleBindingSpec, namespace: string, checks: Checks): object {
  const prop = checks.oneOf(binding, ['clusterRole', 'role'])!;
  const role = checks.name(prop, binding[prop], 'segment');
  const subjects = [
    ...checks.list('users', binding.users).map((name) => ({ apiGroup: RBAC, kind: 'User', name })),
    ...checks.list('groups', binding.groups).map((name) => ({ apiGroup: RBAC, kind: 'Group', name })),
    ...checks.list('serviceAccounts', binding.serviceAccounts).map((account) => {
      const [name, home = namespace] = account.split('/').reverse();
      return { kind: 'ServiceAccount', name, namespace: home };
    }),
  ];
  if (subjects.length === 0) checks.refuse('', 'grants the role to nobody', 'give users, groups or serviceAccounts');
  return {
    apiVersion: `${RBAC}/v1`,
    kind: 'RoleBinding',
    metadata: { name: binding.name ?? role },
    roleRef: { apiGroup: RBAC, kind: prop === 'role' ? 'Role' : 'ClusterRole', name: role },
    subjects,
  };
}

function dockerConfig(registries: RegistryCredentials[], checks: Checks): string {
  const logins = checks.each('registries', registries, ({ server, username, password }, within) => {
    const auth = base64Text(`${within.text('username', username)}:${within.text('password', password)}`);
    return [within.text('server', server), { username, password, auth }] as const;
  });
  if (logins.length === 0) checks.refuse('registries', 'is empty', 'give at least one login');
  return base64Text(jsonText({ auths: Object.fromEntries(logins) }));
}
