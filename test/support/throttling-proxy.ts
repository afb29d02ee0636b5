/** An overloaded API server: an HTTP proxy on loopback that can answer 429, and whose watches stay silent. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { request } from 'node:https';
import { AddressInfo } from 'node:net';
import { onCleanUp } from './cleanup';
import { writeKubeconfig } from './cluster';
import { readKubeconfig } from '../sandbox/api';

const BUSY = {
  apiVersion: 'v1',
  kind: 'Status',
  status: 'Failure',
  code: 429,
  reason: 'TooManyRequests',
  message: 'too many requests, please try again later',
};

export async function throttlingProxy(): Promise<{ kubeconfig: string; throttle: (on: boolean) => void }> {
  const { server, ca, token } = readKubeconfig();
  let throttled = false;
  const proxy = createServer((incoming, response) => {
    const json = { 'content-type': 'application/json' };
    if (throttled) return response.writeHead(429, json).end(JSON.stringify(BUSY));
    if (incoming.url!.includes('watch=true')) return response.writeHead(200, json).flushHeaders();
    const headers = { ...incoming.headers, host: new URL(server).host, authorization: `Bearer ${token}` };
    const upstream = request(`${server}${incoming.url}`, { method: incoming.method, headers, ca }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    );
    return incoming.pipe(upstream.on('error', () => response.destroy()));
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => void proxy.close().closeAllConnections());
  return {
    kubeconfig: writeKubeconfig({ server: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` }),
    throttle: (on) => (throttled = on),
  };
}
