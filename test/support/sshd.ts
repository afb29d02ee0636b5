/** Real OpenSSH servers on loopback, run as the current user with throwaway keys. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { AddressInfo, Socket, connect, createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { signalIfAlive, which } from '../sandbox/programs';
import { onCleanUp, tempFolder } from './cleanup';
import { LiveProcess, processesWith } from '../sandbox/processes';
import { Running } from './running';

const SSHD = which('sshd', `${process.env.PATH}:/usr/sbin:/sbin`);
const MARKER = 'TEST_SSHD';

function whyNoSshd(): string | undefined {
  if (!SSHD || !which('ssh')) return 'OpenSSH (sshd and ssh) is not installed';
  return /(nologin|false)$/.test(userInfo().shell ?? '') ? 'this user has no login shell' : undefined;
}

/** Why no server can be used; undefined when one can. Always undefined in CI, where the test must fail instead. */
export const noSshd = process.env.CI === 'true' ? undefined : whyNoSshd();

export interface KeyPair {
  readonly path: string;
  readonly text: string;
  readonly publicKey: string;
}

/** A new key. Its path has a space in it. */
export function keyPair(passphrase = ''): KeyPair {
  const path = join(tempFolder('key'), 'the key');
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', passphrase, '-C', 'test', '-f', path]);
  return { path, text: readFileSync(path, 'utf8'), publicKey: readFileSync(`${path}.pub`, 'utf8').trim() };
}

/** A port on loopback where nothing listens. */
export async function closedPort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export interface SshdOptions {
  /** Lines of sshd_config. They win over the defaults. */
  readonly config?: string[];
  /** What follows `bin` on the PATH of a session. By default the test's own. */
  readonly path?: string;
  /** More variables for each session. */
  readonly env?: Record<string, string>;
}

/** A server, behind a relay that the test can break. Sessions get a home, a TMPDIR and a `bin` of their own. */
export class Sshd {
  static async start(options: SshdOptions = {}): Promise<Sshd> {
    const server = new Sshd();
    await server.relayTo(await server.listen(options));
    return server;
  }

  readonly dir = tempFolder('sshd');
  readonly home = join(this.dir, 'home');
  readonly tmp = join(this.dir, 'tmp');
  /** First on the PATH of a session. */
  readonly bin = join(this.dir, 'bin');
  readonly user = userInfo().username;
  readonly key = keyPair();
  readonly hostKey = keyPair();
  port = 0;
  /** How many connections have come in. */
  connections = 0;
  private readonly sockets = new Set<Socket>();
  private mode: 'open' | 'cut' | 'hung' = 'open';

  /** Resets every connection, and each new one. */
  cut(): void {
    this.mode = 'cut';
    this.sockets.forEach((socket) => socket.destroy());
  }

  /** Keeps connections open and accepts new ones, but passes nothing on. */
  hang(): void {
    this.mode = 'hung';
  }

  /** Works again for new connections. */
  restore(): void {
    this.mode = 'open';
  }

  /** Installs a shell script as a command. */
  command(name: string, script: string): void {
    writeFileSync(join(this.bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }

  /** A file of the session's home. */
  read(name: string): string {
    return readFileSync(join(this.home, name), 'utf8');
  }

  /** The paths of all files in the session's home and TMPDIR. */
  files(): string[] {
    const entries = [this.home, this.tmp].flatMap((folder) =>
      readdirSync(folder, { recursive: true, withFileTypes: true }),
    );
    return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  }

  /** The live processes that sessions started. */
  processes(): LiveProcess[] {
    return processesWith(MARKER, this.dir);
  }

  /** Ends them all at the same moment, as a power cut would. */
  killSessions(): void {
    for (const signal of ['SIGSTOP', 'SIGKILL'] as const)
      this.processes().forEach(({ pid }) => signalIfAlive(pid, signal));
  }

  /** Those processes, and the files in the session's TMPDIR. */
  leftovers(): string[] {
    return [...this.processes().map(({ command }) => command), ...readdirSync(this.tmp)];
  }

  private async listen({ config = [], path = process.env.PATH, env }: SshdOptions): Promise<number> {
    if (!SSHD) throw new Error('sshd is not installed');
    for (const folder of [this.home, this.tmp, this.bin]) mkdirSync(folder);
    // Run by root, sshd insists on this folder, which its service makes at boot.
    if (process.getuid?.() === 0 && process.platform === 'linux')
      mkdirSync('/run/sshd', { recursive: true, mode: 0o755 });
    const variables = { HOME: this.home, TMPDIR: this.tmp, PATH: `${this.bin}:${path}`, [MARKER]: this.dir, ...env };
    const port = await closedPort();
    writeFileSync(
      join(this.dir, 'config'),
      [
        ...config,
        `ListenAddress 127.0.0.1:${port}`,
        `HostKey "${this.hostKey.path}"`,
        `AuthorizedKeysFile "${this.key.path}.pub"`,
        `SetEnv ${Object.entries(variables)
          .map(([name, value]) => `"${name}=${value}"`)
          .join(' ')}`,
        'Subsystem sftp internal-sftp',
        'PidFile none',
        'StrictModes no',
        'UsePAM no',
        'PasswordAuthentication no',
        'KbdInteractiveAuthentication no',
        'PermitUserRC no',
        // The default exchange costs a third of a second a login.
        'KexAlgorithms curve25519-sha256',
      ].join('\n'),
    );
    onCleanUp(() => this.killSessions());
    await new Running([SSHD, '-D', '-e', '-f', join(this.dir, 'config')]).waitFor(/Server listening/);
    return port;
  }

  private async relayTo(port: number): Promise<void> {
    const forward = (from: Socket, to: Socket): void => {
      this.sockets.add(from.setNoDelay());
      let broken = false;
      from.on('data', (chunk) => (broken ||= this.mode !== 'open') || to.write(chunk));
      from.on('error', () => undefined);
      from.on('close', () => (this.sockets.delete(from), this.mode === 'hung' || to.end()));
    };
    const relay = createServer((client) => {
      this.connections++;
      if (this.mode === 'cut') return void client.resetAndDestroy();
      const upstream = connect(port, '127.0.0.1');
      forward(client, upstream);
      forward(upstream, client);
    });
    await once(relay.listen(0, '127.0.0.1'), 'listening');
    this.port = (relay.address() as AddressInfo).port;
    onCleanUp(() => (relay.close(), this.cut()));
  }
}
