import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HostProps, HostScript, HostScriptProps } from '../../../lib';
import {
  Running,
  Sshd,
  barePath,
  eventually,
  hostFor,
  keyPair,
  noBusybox,
  noSshd,
  reportOf,
  seconds,
  startStep,
  tempFolder,
  testUnless,
  which,
} from '../../support';

/** Ignores TERM, and has a child and an orphan that do too. */
const STUBBORN = 'trap "" TERM; (sleep 981 &); sleep 982 & echo started; wait';
const untilFile = (name: string) => `until [ -e ~/${name} ]; do sleep 0.2; done`;
const touch = (server: Sshd, name: string) => writeFileSync(join(server.home, name), '');
const isClean = (server: Sshd) => eventually(() => expect(server.leftovers()).toEqual([]), { timeout: 40_000 });

function start(server: Sshd, props: HostScriptProps, host: Partial<HostProps> = {}, env?: NodeJS.ProcessEnv) {
  return startStep(
    (stack) =>
      new HostScript(stack, 'phase', { host: hostFor(stack, 'box', server, host), timeout: seconds(150), ...props }),
    env,
  );
}

for (const fault of ['cut', 'hang'] as const) {
  testUnless(
    noSshd,
    `a script runs once, and no line is lost or repeated, when the connection suffers a ${fault}`,
    async () => {
      const server = await Sshd.start();
      const script = `echo run >>~/runs; echo before; ${untilFile('go')}; echo during; touch ~/said; ${untilFile('end')}; echo after`;
      const run = start(server, { script }, { sshOptions: { ServerAliveInterval: '1' }, connectTimeout: seconds(5) });
      await run.waitFor(/before/);
      server[fault]();
      touch(server, 'go');
      await run.waitFor(/reconnecting to host box/);
      await eventually(() => existsSync(join(server.home, 'said')));
      server.restore();
      await run.waitFor(/reconnected/);
      touch(server, 'end');

      const { code, lines } = await run.done;
      expect(lines.map(({ text }) => text).filter((text) => text.startsWith('  |'))).toEqual([
        '  | before',
        '  | during',
        '  | after',
      ]);
      expect([code, server.read('runs')]).toEqual([0, 'run\n']);
      await isClean(server);
    },
  );
}

testUnless(noSshd, 'the deadline ends the whole process tree on the host, even with the connection down', async () => {
  const server = await Sshd.start();
  const run = start(server, { script: STUBBORN, timeout: seconds(25) }, { reconnectTimeout: seconds(3600) });
  await run.waitFor(/started/);
  expect(server.leftovers()).toEqual(expect.arrayContaining(['sleep 981', 'sleep 982']));
  server.cut();
  expect((await run.done).code).toBe(1);
  await eventually(() => expect(server.leftovers().filter((command) => command.startsWith('sleep 98'))).toEqual([]), {
    timeout: 30_000,
  });
});

testUnless(noSshd, 'at the deadline the report quotes the last lines, and nothing stays on either side', async () => {
  const server = await Sshd.start();
  const run = start(server, { script: STUBBORN, timeout: seconds(25) }, { reconnectTimeout: seconds(20) });
  expect(reportOf((await run.done).output)).toMatch(/the script on host box\n.*deadline.*\n {4}seen: {3}\| started\n/);
  expect(run.leftovers()).toEqual([]);
  await isClean(server);
});

for (const shell of ['busybox', 'bash']) {
  testUnless(
    noSshd ?? noBusybox,
    `an interrupted step under ${shell} stops its script without waiting for reconnectTimeout`,
    async () => {
      const server = await Sshd.start();
      const run = start(
        server,
        { script: STUBBORN },
        { reconnectTimeout: seconds(3600) },
        { PATH: barePath({ shell, extra: ['ssh'] }) },
      );
      await run.waitFor(/started/);
      run.signal('SIGKILL');
      await isClean(server);
      await eventually(() => expect(run.leftovers()).toEqual([]));
    },
  );
}

testUnless(noSshd, 'when the connection is gone for good, both sides give up and the host is left clean', async () => {
  const server = await Sshd.start();
  const run = start(server, { script: STUBBORN }, { reconnectTimeout: seconds(12) });
  await run.waitFor(/started/);
  server.cut();
  expect(reportOf((await run.done).output)).toMatch(
    /no connection for over 12s, so the host stops the script: host box/,
  );
  await isClean(server);
});

testUnless(noSshd, 'the folder goes even if a file appears in it while it is being removed', async () => {
  const server = await Sshd.start({ env: { REAL_RM: which('rm')! } });
  symlinkSync(join(__dirname, '..', 'fixtures', 'racing-rm.sh'), join(server.bin, 'rm'));
  expect((await start(server, { script: 'true' }).done).code).toBe(0);
  expect([existsSync(join(server.home, 'raced')), readdirSync(server.tmp)]).toEqual([true, []]);
});

testUnless(noSshd, 'a second run waits for the first, and never overlaps it', async () => {
  const server = await Sshd.start();
  const script = `echo in >>~/trace; echo started; ${untilFile('go')}; echo out >>~/trace`;
  const first = start(server, { script });
  await first.waitFor(/started/);
  const second = start(server, { script });
  await second.waitFor(/an earlier run of it has not ended/);
  touch(server, 'go');
  expect([(await first.done).code, (await second.done).code, server.read('trace')]).toEqual([
    0,
    0,
    'in\nout\nin\nout\n',
  ]);
});

testUnless(noSshd, 'a restart of the machine is named, and a retry clears what it left', async () => {
  const server = await Sshd.start();
  const run = start(server, {
    script: '[ ! -e ~/again ] || exit 0; touch ~/again; echo started; sleep 983',
    retries: 1,
    retryDelay: seconds(0),
  });
  await run.waitFor(/started/);
  server.cut();
  server.killSessions();
  server.restore();
  expect(await run.done).toMatchObject({
    code: 0,
    output: expect.stringContaining('attempt 1 of 2: it vanished: the machine restarted'),
  });
  await isClean(server);
});

testUnless(noSshd, 'a folder that was put in the way is neither used nor removed', async () => {
  const server = await Sshd.start();
  const { output } = await start(server, { script: 'echo "${PWD%/*}"' }).done;
  const folder = output.slice(4).trim();
  mkdirSync(folder, { mode: 0o755 });
  expect(reportOf(`\n${(await start(server, { script: 'true' }).done).output}`)).toContain(
    `cannot keep its files in ${folder}`,
  );
  expect(readdirSync(server.tmp).map((name) => join(server.tmp, name))).toEqual([folder]);
});

testUnless(noSshd, 'the forwarded agent works again after a dropped connection', async () => {
  const server = await Sshd.start();
  const env = { PATH: process.env.PATH, SSH_AUTH_SOCK: join(tempFolder(), 'agent') };
  await new Running(['ssh-agent', '-D', '-a', env.SSH_AUTH_SOCK]).waitFor(/Agent pid/);
  const extra = keyPair();
  await new Running(['ssh-add', server.key.path, extra.path], { env }).done;
  const script = `ssh-add -L >~/before; echo started; ${untilFile('go')}; ssh-add -L >~/after`;
  const run = start(server, { script }, { privateKeyPath: undefined, forwardAgent: true }, env);
  await run.waitFor(/started/);
  server.cut();
  await run.waitFor(/reconnecting/);
  server.restore();
  await run.waitFor(/reconnected/);
  touch(server, 'go');
  expect((await run.done).code).toBe(0);
  for (const name of ['before', 'after']) expect(server.read(name)).toContain(extra.publicKey);
});
