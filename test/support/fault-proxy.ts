/** A TCP proxy on loopback, in front of the sandbox's API server, that one test can break without troubling the others. */
import { once } from 'node:events';
import { AddressInfo, Socket, connect, createServer } from 'node:net';
import { readKubeconfig } from '../sandbox/api';
import { onCleanUp } from './cleanup';
import { writeKubeconfig } from './cluster';

export interface FaultProxy {
  /** The path of an administrator's kubeconfig that leads through the proxy. */
  readonly kubeconfig: string;
  readonly server: string;
  /** Resets every connection, and each new one. */
  cut(): void;
  /** Keeps connections open and accepts new ones, but passes nothing on. */
  hang(): void;
  /** Works again. Connections that hung carry on. */
  restore(): void;
}

export async function faultProxy(): Promise<FaultProxy> {
  const target = new URL(readKubeconfig().server);
  const sockets = new Set<Socket>();
  let mode: 'open' | 'cut' | 'hung' = 'open';

  const applyMode = (socket: Socket): void => {
    if (mode === 'open') socket.resume();
    else if (mode === 'hung') socket.pause();
    else socket.resetAndDestroy();
  };
  const setMode = (next: typeof mode): void => {
    mode = next;
    sockets.forEach(applyMode);
  };
  // Not `pipe`, which resumes a paused socket by itself.
  const forward = (from: Socket, to: Socket): void => {
    sockets.add(from);
    from.on('data', (chunk) => to.write(chunk));
    from.on('error', () => to.destroy());
    from.on('close', () => (sockets.delete(from), to.end()));
    applyMode(from);
  };
  const listener = createServer((client) => {
    if (mode === 'cut') return void client.resetAndDestroy();
    const upstream = connect(Number(target.port), target.hostname);
    forward(client, upstream);
    forward(upstream, client);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => {
    listener.close();
    sockets.forEach((socket) => socket.destroy());
  });

  const server = `https://127.0.0.1:${(listener.address() as AddressInfo).port}`;
  const kubeconfig = writeKubeconfig({ server });
  return { server, kubeconfig, cut: () => setMode('cut'), hang: () => setMode('hung'), restore: () => setMode('open') };
}
