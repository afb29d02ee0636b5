import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HostKey, HostProps, HostScript, HostScriptProps } from '../../../lib';
import {
  Sshd,
  closedPort,
  hostFor,
  keyPair,
  noSshd,
  reportOf,
  seconds,
  startStep,
  tempFolder,
  testUnless,
} from '../../support';

type Hop = [Sshd, Partial<HostProps>?];

/** Runs a script on the last of the hops. */
function through(hops: Hop[], props: Partial<HostScriptProps> = {}, env?: NodeJS.ProcessEnv) {
  return startStep((stack) => {
    const ids = ['outer', 'inner'].slice(0, hops.length - 1).concat('master');
    const host = hops.reduce(
      (bastion, [server, own], i) => hostFor(stack, ids[i], server, { bastion, ...own }),
      undefined,
    );
    return new HostScript(stack, 'phase', {
      host,
      script: 'echo "$HOME"',
      timeout: seconds(100),
      grace: seconds(0),
      ...props,
    });
  }, env);
}
const servers = (count: number) => Promise.all(Array.from({ length: count }, () => Sshd.start()));
const causeOf = async (run) => /cause: {2}(.*)/.exec(reportOf((await run.done).output))![1];

testUnless(
  noSshd,
  'case 29: each of three hops gets its own key and host-key policy, with no agent and no known_hosts',
  async () => {
    const [outer, inner, master] = await servers(3);
    chmodSync(outer.key.path, 0o644);
    const run = through(
      [
        [outer, { hostKey: HostKey.unchecked() }],
        [inner, { privateKey: inner.key.text.replaceAll('\n', '\r\n').trim() }],
        [master, { privateKeyVariable: 'MASTER_KEY' }],
      ],
      {},
      { MASTER_KEY: master.key.text, SHELL: '/usr/sbin/nologin' },
    );

    expect(await run.done).toMatchObject({ code: 0, output: `  | ${master.home}\n` });
    expect(readdirSync(run.home)).toEqual([]);
  },
);

testUnless(noSshd, 'case 29: a refused key is blamed on the hop that refused it', async () => {
  const all = await servers(3);
  const wrong = { privateKeyPath: keyPair().path };
  const causes = await Promise.all(
    [0, 1, 2].map((bad) => causeOf(through(all.map((server, i): Hop => [server, i === bad ? wrong : {}])))),
  );
  expect(causes).toEqual(
    ['bastion outer', 'bastion inner', 'host master'].map((hop, i) =>
      expect.stringContaining(`${hop} (${all[i].user}@127.0.0.1:${all[i].port}): it refused the login`),
    ),
  );
});

testUnless(noSshd, 'a key with a passphrase, or one that is no key, never prompts', async () => {
  const [master] = await servers(1);
  const locked = keyPair('passphrase');
  writeFileSync(`${master.key.path}.pub`, locked.publicKey);
  expect(reportOf((await through([[master, { privateKeyPath: locked.path }]]).done).output)).toContain(
    'a key with a passphrase must be in ssh-agent',
  );
  expect(await causeOf(through([[master, { privateKeyPath: `${locked.path}.pub` }]]))).toContain(
    'not in a format that ssh reads',
  );
  expect(await causeOf(through([[master, { privateKeyPath: '~/absent' }]]))).toMatch(
    /^cannot read the key .*\/home\/absent$/,
  );
});

testUnless(noSshd, 'a certificate beside the key is used', async () => {
  const [authority, user] = [keyPair(), keyPair()];
  const master = await Sshd.start({ config: [`TrustedUserCAKeys "${authority.path}.pub"`] });
  execFileSync('ssh-keygen', ['-q', '-s', authority.path, '-I', 'test', '-n', master.user, `${user.path}.pub`]);
  expect((await through([[master, { privateKeyPath: user.path }]]).done).code).toBe(0);
});

testUnless(noSshd, 'an unknown or changed host key fails at once, and acceptNew learns a key only once', async () => {
  const [outer, master] = await servers(2);
  const patient = { grace: seconds(3600) };
  expect(await causeOf(through([[outer, { hostKey: undefined }], [master]], patient))).toMatch(
    /^bastion outer .*: its host key is not known$/,
  );
  expect(
    await causeOf(through([[outer], [master, { hostKey: HostKey.pinned(outer.hostKey.publicKey) }]], patient)),
  ).toMatch(/^host master .*: its host key is not the expected one; it offered SHA256:/);

  const file = join(tempFolder(), 'new folder', 'known');
  expect((await through([[master, { hostKey: HostKey.acceptNew(file) }]]).done).code).toBe(0);
  expect((await through([[master, { hostKey: HostKey.knownHosts(file) }]]).done).code).toBe(0);
  const [, key] = master.hostKey.publicKey.split(' ');
  writeFileSync(file, readFileSync(file, 'utf8').replace(key, outer.hostKey.publicKey.split(' ')[1]));
  expect(await causeOf(through([[master, { hostKey: HostKey.acceptNew(file) }]], patient))).toContain(
    'not the expected one',
  );
});

testUnless(noSshd, 'a closed port, a silent hop and a bastion that does not forward are told apart', async () => {
  const [outer, master, silent] = await servers(3);
  const closed = await Sshd.start({ config: ['AllowTcpForwarding no'] });
  silent.hang();
  const port = await closedPort();
  const firstSetback = async (hops: Hop[]) => {
    const run = through(hops, { grace: seconds(3600) });
    const { text } = await run.waitFor(/connecting to host master: /);
    run.signal('SIGKILL');
    return text.replace('  connecting to host master: ', '').replace(/ \(.*?\)/, '');
  };
  const quick = { connectTimeout: seconds(6) };
  expect(
    await Promise.all([
      firstSetback([[outer, { port }], [master]]),
      firstSetback([[outer], [master, { port }]]),
      firstSetback([
        [silent, quick],
        [master, quick],
      ]),
      firstSetback([[closed], [master]]),
    ]),
  ).toEqual([
    'bastion outer: the connection is refused',
    'host master: the connection from the bastion is refused',
    'bastion outer: it does not answer',
    'host master: the bastion does not allow forwarding to it',
  ]);
});

testUnless(noSshd, 'a machine that is still booting is waited for', async () => {
  const [outer, master] = await servers(2);
  master.cut();
  const run = through([[outer], [master]]);
  await run.waitFor(/host master .*: the connection/);
  master.restore();
  expect((await run.done).code).toBe(0);
});

testUnless(noSshd, 'a login that runs no command is quoted, and the script does not count as run', async () => {
  const master = await Sshd.start({ config: ['ForceCommand echo \'Please login as the user "ec2-user".\''] });
  expect(await causeOf(through([[master]], { script: 'touch ~/ran' }))).toContain(
    'the login runs no commands: Please login as the user "ec2-user".',
  );
  expect(existsSync(join(master.home, 'ran'))).toBe(false);
});

testUnless(noSshd, 'an option that ssh does not know is quoted', async () => {
  const [master] = await servers(1);
  expect(await causeOf(through([[master, { sshOptions: { Ciphres: 'x' } }]]))).toMatch(
    /ssh refuses its settings: .*ciphres/,
  );
});
