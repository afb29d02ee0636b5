import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HostScript, HostScriptProps } from '../../../lib';
import {
  AWKS,
  SHELLS,
  Sshd,
  barePath,
  eventually,
  hostFor,
  noBusybox,
  noSshd,
  reportOf,
  seconds,
  startStep,
  tempFolder,
  testUnless,
} from '../../support';

const AWKWARD = ' a \'b\' "c" $(d) `e` \\n ${f} %{g} *\nsecond line\n\n';

const onHost = (server: Sshd, props: HostScriptProps, env?: NodeJS.ProcessEnv) =>
  startStep(
    (stack) => new HostScript(stack, 'phase', { host: hostFor(stack, 'box', server), timeout: seconds(100), ...props }),
    env,
  );
const here = (props: HostScriptProps) =>
  startStep((stack) => new HostScript(stack, 'phase', { timeout: seconds(100), ...props }));
const leavesNothing = (...sides: { leftovers(): string[] }[]) =>
  eventually(() => expect(sides.flatMap((side) => side.leftovers())).toEqual([]), { timeout: 20_000 });

SHELLS.forEach((shell, index) => {
  const awk = AWKS[index % AWKS.length].path ? AWKS[index % AWKS.length] : 'busybox';
  const missing = shell.path || process.env.CI === 'true' ? undefined : `${shell.name} is not installed`;

  testUnless(
    noSshd ?? noBusybox ?? missing,
    `${shell.name} and busybox on both sides run a script, and stop it at a failure`,
    async () => {
      const path = barePath({ shell, awk, extra: ['ssh'] });
      const server = await Sshd.start({ path });
      const run = onHost(
        server,
        {
          script:
            'printf %s "$TEXT" >~/text\r\ncat conf/a >~/a\r\n' +
            'echo "token $TOKEN"\r\nsh -c "exit 7"\r\necho unreached\r\n',
          environment: { TEXT: AWKWARD },
          secrets: { TOKEN: 'marker-secret' },
          uploads: [
            { destination: 'conf/a', content: AWKWARD },
            { destination: 'empty', content: '' },
          ],
        },
        { PATH: path },
      );
      const { code, output } = await run.done;

      expect(output).toMatch(
        /^ {2}\| token \(secret\)\n+ {2}error: phase failed after .*\n {4}stage: {2}the script on host box\n {4}cause: {2}it exited with status 7\n/,
      );
      expect(code).toBe(1);
      expect([server.read('text'), server.read('a')]).toEqual([AWKWARD, AWKWARD]);
      await leavesNothing(server, run);
    },
  );
});

testUnless(noSshd, 'output is live, and a secret is in no argument, no file and no half-written line', async () => {
  const server = await Sshd.start();
  const run = onHost(server, {
    script:
      'echo first; printf "half %s" "${TOKEN%-*}"; until [ -e ~/go ]; do sleep 0.2; done; printf -- "-%s\\n10%%\\r100%%" "${TOKEN##*-}"',
    secrets: { TOKEN: 'marker-secret' },
  });
  await run.waitFor(/\| first/);
  const stored = server
    .files()
    .filter((file) => !file.endsWith('/lease'))
    .map((file) => readFileSync(file, 'utf8'));
  expect([...server.leftovers(), ...run.leftovers(), ...stored].join()).not.toContain('marker-secret');
  expect(statSync(join(server.tmp, readdirSync(server.tmp)[0])).mode & 0o777).toBe(0o700);
  writeFileSync(join(server.home, 'go'), '');

  expect(await run.done).toMatchObject({ code: 0, output: '  | first\n  | half (secret)\n  | 100%\n' });
  expect(server.connections).toBe(1);
});

testUnless(noSshd, 'uploads arrive byte for byte with their modes, past a login that prints', async () => {
  const server = await Sshd.start({
    config: ['ForceCommand echo Welcome; echo beware >&2; eval "$SSH_ORIGINAL_COMMAND"'],
  });
  const source = tempFolder();
  const blob = randomBytes(3_000_000);
  mkdirSync(join(source, 'sub dir'));
  writeFileSync(join(source, 'sub dir', 'blob'), blob);
  writeFileSync(join(source, 'tool'), '#!/bin/sh\r\necho "tool in ${PWD##*/}"\r\n');
  const { code, output } = await onHost(server, {
    script: 'kit/tool',
    workingDirectory: 'work',
    uploads: [
      { source, destination: 'kit' },
      { secretContent: 'key', destination: '~/.keys/a', mode: '400' },
    ],
  }).done;

  expect({ code, output }).toEqual({ code: 0, output: '  | tool in work\n' });
  expect(readFileSync(join(server.home, 'work/kit/sub dir/blob')).equals(blob)).toBe(true);
  expect(['work/kit/sub dir/blob', '.keys/a'].map((name) => statSync(join(server.home, name)).mode & 0o777)).toEqual([
    0o600, 0o400,
  ]);
});

testUnless(noSshd, 'more output than one poll holds arrives whole and in order', async () => {
  const { code, lines } = await onHost(await Sshd.start(), {
    script: 'awk \'BEGIN { for (i = 0; i < 12000; i++) printf "%0100d\\n", i }\'',
  }).done;
  expect(code).toBe(0);
  expect(lines.map(({ text }) => Number(text.slice(4)))).toEqual([...Array(12000).keys()]);
});

testUnless(noSshd, 'retries run a failed script again, and a server that it starts is left running', async () => {
  const server = await Sshd.start();
  const script = 'echo run >>~/runs; [ "$(wc -l <~/runs)" -eq 3 ]; nohup sleep 987 &';
  const { code, output } = await onHost(server, { script, retries: 4, retryDelay: seconds(0) }).done;

  expect(output).toContain('attempt 2 of 5: it exited with status 1; trying again');
  expect([code, server.read('runs')]).toEqual([0, 'run\nrun\nrun\n']);
  await eventually(() => expect(server.leftovers()).toEqual(['sleep 987']), { timeout: 20_000 });
});

testUnless(noSshd, "a script's own status 255 is not taken for a lost connection", async () => {
  const { output } = await onHost(await Sshd.start(), { script: 'exit 255' }).done;
  expect(reportOf(`\n${output}`)).toContain('it exited with status 255');
});

testUnless(noSshd, 'sudo runs the script through sudo -n, and a refusal is named', async () => {
  const server = await Sshd.start();
  server.command('sudo', '[ "$1 $2" = "-n -H" ] && shift 2 && SUDO_USER=someone exec "$@"');
  expect(await onHost(server, { script: 'echo "$SUDO_USER"', sudo: true }).done).toMatchObject({
    code: 0,
    output: '  | someone\n',
  });

  server.command('sudo', 'echo "sudo: a password is required" >&2; exit 1');
  const { output } = await onHost(server, { script: 'true', sudo: true, grace: seconds(0) }).done;
  expect(reportOf(output)).toMatch(/cause: {2}host box .*: sudo: a password is required\n.*let the user run sudo/);
});

describe('with no host', () => {
  test.concurrent(
    'a script runs in a private folder that is removed, under the interpreter that it declares',
    async () => {
      const run = here({
        script:
          '#!/usr/bin/env bash\nwords=($(cat list)); [[ $TEXT == *second* ]]; echo "${words[1]} $PWD"; false; echo unreached',
        environment: { TEXT: AWKWARD },
        uploads: [{ destination: 'list', content: 'one two' }],
      });
      const { code, lines, output } = await run.done;
      expect([code, lines[0].text]).toEqual([1, expect.stringMatching(/^ {2}\| two \/.*work$/)]);
      expect(output).not.toContain('unreached');
      expect(existsSync(lines[0].text.slice(8))).toBe(false);
    },
  );

  test.concurrent('the deadline ends the script, and the report quotes its last lines', async () => {
    const run = here({ script: 'trap "" TERM; echo polling; sleep 985', timeout: seconds(8) });
    expect(reportOf((await run.done).output)).toMatch(/the deadline passed.*\n {4}seen: {3}\| polling\n/);
    await leavesNothing(run);
  });

  test.concurrent.each([
    [
      { script: '#!/opt/none/python\nprint(1)' },
      'it could not start: its interpreter /opt/none/python is not installed',
    ],
    [
      { script: 'true', uploads: [{ destination: '/dev/null/x', content: '' }] },
      'it could not start: cannot write /dev/null/x',
    ],
    [{ script: 'no-such-command' }, 'a command is missing'],
  ])('%j is explained', async (props, text) => {
    expect(reportOf((await here(props).done).output)).toContain(text);
  });

  test.concurrent('quiet hides the output from the log and the report', async () => {
    const { code, output } = await here({ script: 'echo marker; exit 3', quiet: true }).done;
    expect([code, output.includes('marker')]).toEqual([1, false]);
  });
});
