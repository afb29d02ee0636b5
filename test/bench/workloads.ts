/** What the benchmark installs, and clearing up between its runs. */
import { cpus } from 'node:os';
import { pause } from './figures';
import { KubeObject } from '../sandbox/api';
import { eventually } from '../sandbox/eventually';
import { api } from '../support/cluster';
import { deployment, HELD } from '../support/fixtures';

/** A web server with a readiness probe. If it is held, its pod is not scheduled until `releasePod`. */
export function webServer(name: string, held = false): KubeObject {
  return deployment(name, {
    command: ['httpd', '-f', '-p', '8080'],
    probe: { tcpSocket: { port: 8080 }, periodSeconds: 1 },
    pod: held ? HELD : undefined,
  });
}

/** Resolves once all of them have a pod, and so are being waited for. */
export function podsExist(namespace: string, count: number): Promise<unknown> {
  return eventually(async () => (await api.list(`/api/v1/namespaces/${namespace}/pods`)).length === count);
}

/** Resolves when the machine has been nearly idle for three seconds. The kubelet ends pods well after their deletion. */
export async function untilQuiet(): Promise<void> {
  const idle = (): number => cpus().reduce((sum, { times }) => sum + times.idle, 0) / cpus().length / 1000;
  for (let [quiet, spent] = [0, 0]; quiet < 3; spent++) {
    if (spent === 60) throw new Error('the machine has been busy for a minute: the benchmark needs it to itself');
    const before = idle();
    await pause(1);
    quiet = idle() - before > 0.85 ? quiet + 1 : 0;
  }
}

/** So that one contender's pods are no load on the next. */
export async function removeNamespace(name: string): Promise<void> {
  await api.delete(`/api/v1/namespaces/${name}`);
  await eventually(async () => !(await api.list('/api/v1/namespaces')).some((it) => it.metadata.name === name));
  await untilQuiet();
}
