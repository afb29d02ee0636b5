import { once } from 'node:events';
import { AddressInfo, Server, Socket } from 'node:net';
import { onCleanUp } from './cleanup';

/** Listens on a free port until the test file ends, and resolves to the port. */
export async function listen(server: Server, address = '127.0.0.1'): Promise<number> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket);
    socket.on('close', () => sockets.delete(socket)).on('error', () => socket.destroy());
  });
  await once(server.listen(0, address), 'listening');
  onCleanUp(() => {
    server.close();
    sockets.forEach((socket) => socket.destroy());
  });
  return (server.address() as AddressInfo).port;
}
