/** A Kubernetes 1.17 API server on loopback, for one test alone. It has no controllers: the test sets each status. */
import { randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Api, kubeconfigText } from '../sandbox/api';
import { flags } from '../sandbox/daemon';
import { eventually } from '../sandbox/eventually';
import { noOldKubernetes, toolset } from '../sandbox/toolsets';
import { tempFolder } from './cleanup';
import { noCluster } from './cluster';
import { Running } from './running';
import { closedPort } from './sshd';

export const noOldCluster = noCluster ?? noOldKubernetes;

export interface OldCluster {
  /** The path of its administrator's kubeconfig. */
  readonly kubeconfig: string;
  readonly api: Api;
  /** The path of kubectl 1.17. */
  readonly kubectl: string;
}

export async function oldCluster(): Promise<OldCluster> {
  const cwd = tempFolder('old');
  const token = randomBytes(24).toString('hex');
  const port = await closedPort();
  writeFileSync(join(cwd, 'tokens.csv'), `${token},admin,admin,system:masters\n`);
  const etcd = {
    'listen-client-urls': 'unix://etcd:0',
    'advertise-client-urls': 'unix://etcd:0',
    'listen-peer-urls': 'unix://peers:0',
  };
  new Running([join(toolset('base'), 'etcd'), ...flags({ ...etcd, 'unsafe-no-fsync': true })], { cwd });
  const server = new Running(
    [
      join(toolset('old'), 'kube-apiserver'),
      ...flags({
        'etcd-servers': 'unix://etcd:0',
        'bind-address': '127.0.0.1',
        'advertise-address': '127.0.0.1',
        'endpoint-reconciler-type': 'none',
        'secure-port': port,
        'insecure-port': 0,
        'cert-dir': cwd,
        'token-auth-file': 'tokens.csv',
        'authorization-mode': 'RBAC',
        'disable-admission-plugins': 'ServiceAccount',
        'service-cluster-ip-range': '10.97.0.0/24',
      }),
    ],
    { cwd },
  );

  await server.waitFor(/Serving securely/);
  const kubeconfig = join(cwd, 'config');
  const ca = readFileSync(join(cwd, 'apiserver.crt'), 'utf8');
  writeFileSync(kubeconfig, kubeconfigText({ server: `https://127.0.0.1:${port}`, ca, token }), { mode: 0o600 });
  const api = new Api(kubeconfig);
  await eventually(() =>
    Promise.all(['/healthz', '/api/v1/namespaces/default'].map((path) => api.request('GET', path))),
  );
  return { kubeconfig, api, kubectl: join(toolset('old'), 'kubectl') };
}

/** A Ready node with these roles, labelled as Rancher does. */
export function readyNode(name: string, roles: string[]): any {
  const labels = Object.fromEntries(roles.map((role) => [`node-role.kubernetes.io/${role}`, 'true']));
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels },
    status: { conditions: [{ type: 'Ready', status: 'True' }] },
  };
}
