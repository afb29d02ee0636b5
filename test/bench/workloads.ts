/** What the benchmark installs, and clearing up between its runs. */
import { KubeObject } from '../sandbox/api';
import { eventually } from '../sandbox/eventually';
import { api } from '../support/cluster';
import { deployment } from '../support/fixtures';

/** A web server with a readiness probe. If it is held, its pod is not scheduled until `release`. */
export function webServer(name: string, held = false): KubeObject {
  const pod = held ? { schedulingGates: [{ name: 'fruit.example/hold' }] } : undefined;
  return deployment(name, {
    command: ['httpd', '-f', '-p', '8080'],
    probe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
    pod,
  });
}

export async function release(namespace: string, name: string): Promise<void> {
  const pods = `/api/v1/namespaces/${namespace}/pods`;
  const [pod] = await api.list(`${pods}?labelSelector=app=${name}`);
  await api.patch(`${pods}/${pod.metadata.name}`, { spec: { schedulingGates: null } });
}

/** Resolves once all of them have a pod, and so are being waited for. */
export function podsExist(namespace: string, count: number): Promise<unknown> {
  return eventually(async () => (await api.list(`/api/v1/namespaces/${namespace}/pods`)).length === count);
}

/** So that one contender's pods are no load on the next. */
export async function removeNamespace(name: string): Promise<void> {
  await api.delete(`/api/v1/namespaces/${name}`);
  await eventually(async () => !(await api.list('/api/v1/namespaces')).some((it) => it.metadata.name === name));
}
