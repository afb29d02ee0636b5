/** An HTTP proxy on loopback that serves the sandbox's API under a path, as Rancher serves a cluster. */
import { createServer } from 'node:http';
import { request } from 'node:https';
import { writeKubeconfig } from './cluster';
import { listen } from './listen';
import { readKubeconfig } from '../sandbox/api';

/** `before` is awaited ahead of each request. `reroute` gives the path and query that the server is asked for. */
export async function gateway(
  prefix: string,
  before: (method: string, path: string, query: string) => Promise<void>,
  reroute = (path: string): string => path,
): Promise<{ kubeconfig: string }> {
  const { server, ca, token } = readKubeconfig();
  const proxy = createServer(async (incoming, response) => {
    if (!incoming.url!.startsWith(`${prefix}/`)) return response.writeHead(404).end();
    const path = incoming.url!.slice(prefix.length);
    await before(incoming.method!, path.replace(/\?.*/, ''), incoming.url!.split('?')[1] ?? '');
    const headers = { ...incoming.headers, host: new URL(server).host, authorization: `Bearer ${token}` };
    const upstream = request(`${server}${reroute(path)}`, { method: incoming.method, headers, ca }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    );
    response.on('close', () => upstream.destroy());
    return incoming.pipe(upstream.on('error', () => response.destroy()));
  });
  return { kubeconfig: writeKubeconfig({ server: `http://127.0.0.1:${await listen(proxy)}${prefix}` }) };
}
