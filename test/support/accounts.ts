/** Users with limited rights. */
import { Api, KubeObject, pathOf } from '../sandbox/api';
import { eventually } from '../sandbox/eventually';
import { onCleanUp } from './cleanup';
import { api, uniqueName, writeKubeconfig } from './cluster';

const RBAC = 'rbac.authorization.k8s.io';

export interface Rule {
  readonly apiGroups: string[];
  readonly resources: string[];
  readonly verbs: string[];
  readonly resourceNames?: string[];
}

export interface AccountOptions {
  /** Where the account lives. The namespace must exist. */
  readonly namespace: string;
  /** Its rights in that namespace. */
  readonly rules?: Rule[];
  /** Its rights everywhere. */
  readonly clusterRules?: Rule[];
}

export interface Account {
  readonly name: string;
  readonly token: string;
  /** The path of a kubeconfig with the token. */
  readonly kubeconfig: string;
  readonly api: Api;
}

/** Makes a ServiceAccount, and resolves once its rights are in force. */
export async function serviceAccount({ namespace, rules = [], clusterRules = [] }: AccountOptions): Promise<Account> {
  const name = uniqueName('user');
  const account = await create({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name, namespace } });
  const request = { apiVersion: 'authentication.k8s.io/v1', kind: 'TokenRequest', spec: { expirationSeconds: 3600 } };
  const { token } = (await api.create(request, `${pathOf(account)}/token`)).status;
  const kubeconfig = writeKubeconfig({ token });
  const user = { name, token, kubeconfig, api: new Api(kubeconfig) };
  const subject = { kind: 'ServiceAccount', name, namespace };
  await grant(user, subject, rules, namespace);
  await grant(user, subject, clusterRules);
  return user;
}

async function grant(
  { name, api: asUser }: Account,
  subject: KubeObject,
  rules: Rule[],
  namespace?: string,
): Promise<void> {
  if (rules.length === 0) return;
  const kind = namespace ? 'Role' : 'ClusterRole';
  const common = { apiVersion: `${RBAC}/v1`, metadata: { name, namespace } };
  await create({ ...common, kind, rules });
  await create({ ...common, kind: `${kind}Binding`, subjects: [subject], roleRef: { apiGroup: RBAC, kind, name } });

  const [
    {
      apiGroups: [group],
      resources: [path],
      verbs: [verb],
      resourceNames,
    },
  ] = rules;
  const [resource, subresource] = path.split('/');
  const resourceAttributes = { namespace, group, resource, subresource, verb, name: resourceNames?.[0] };
  const review = {
    apiVersion: 'authorization.k8s.io/v1',
    kind: 'SelfSubjectAccessReview',
    spec: { resourceAttributes },
  };
  await eventually(async () => (await asUser.create(review)).status.allowed === true);
}

function create(object: KubeObject): Promise<KubeObject> {
  onCleanUp(() => api.delete(object));
  return api.create(object);
}
