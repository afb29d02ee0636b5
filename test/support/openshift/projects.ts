/** OpenShift's project API: a view of Namespaces, through which a user with no cluster rights makes and deletes them. */
import { Api, ApiError, KubeObject } from '../../sandbox/api';
import { api } from '../cluster';

const RBAC = 'rbac.authorization.k8s.io';
const REQUESTER = 'openshift.io/requester';
const NAMESPACES = '/api/v1/namespaces';

/** A project's admin may read its Namespace, and not change or delete it. */
const ADMIN_RULES = [
  { apiGroups: [''], resources: ['namespaces'], verbs: ['get'] },
  {
    apiGroups: [''],
    resources: ['configmaps', 'secrets', 'serviceaccounts', 'services', 'pods', 'events', 'persistentvolumeclaims'],
    verbs: ['*'],
  },
];

/** Answers a request below /apis/project.openshift.io/v1/ for a caller. Rejects with an ApiError. */
export async function serveProjects(caller: Api, method: string, path: string, body: string): Promise<KubeObject> {
  const [resource, name] = path.split('/');
  if (resource === 'projectrequests' && method === 'POST')
    return asProject(await requestProject(await userOf(caller), JSON.parse(body)));
  if (resource !== 'projects') throw new ApiError(405, `${method} ${path}`, '{}');
  if (!name)
    return {
      apiVersion: 'project.openshift.io/v1',
      kind: 'ProjectList',
      metadata: {},
      items: await visibleProjects(caller),
    };
  // To an ordinary user, one that does not exist is forbidden.
  const namespace = await caller.request('GET', `${NAMESPACES}/${name}`);
  if (method === 'DELETE') await api.delete(`${NAMESPACES}/${name}`);
  return asProject(namespace);
}

function asProject({ metadata, status }: KubeObject): KubeObject {
  return { apiVersion: 'project.openshift.io/v1', kind: 'Project', metadata, status };
}

async function userOf(caller: Api): Promise<KubeObject> {
  return (await caller.create({ apiVersion: 'authentication.k8s.io/v1', kind: 'SelfSubjectReview' })).status.userInfo;
}

async function visibleProjects(caller: Api): Promise<KubeObject[]> {
  const { username, groups } = await userOf(caller);
  const all = await api.list(NAMESPACES);
  return all
    .filter(({ metadata }) => groups.includes('system:masters') || metadata.annotations?.[REQUESTER] === username)
    .map(asProject);
}

async function requestProject(
  { username }: KubeObject,
  { metadata: { name }, displayName, description }: KubeObject,
): Promise<KubeObject> {
  const annotations = {
    [REQUESTER]: username,
    'openshift.io/display-name': displayName,
    'openshift.io/description': description,
  };
  const namespace = await api.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, annotations } });
  const common = { apiVersion: `${RBAC}/v1`, metadata: { name: 'admin', namespace: name } };
  await api.create({ ...common, kind: 'Role', rules: ADMIN_RULES });
  await api.create({
    ...common,
    kind: 'RoleBinding',
    roleRef: { apiGroup: RBAC, kind: 'Role', name: 'admin' },
    subjects: [{ kind: 'User', name: username }],
  });
  return namespace;
}
