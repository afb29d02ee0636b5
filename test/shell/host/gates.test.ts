import { once } from 'node:events';
import { existsSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Construct } from 'constructs';
import { Gate, HealthGate, HealthGateProps, Host, StartupScript, StartupScriptProps } from '../../../lib';
import {
  Running,
  SHELLS,
  Sshd,
  barePath,
  closedPort,
  eventually,
  hostFor,
  noBusybox,
  noSshd,
  onCleanUp,
  reportOf,
  seconds,
  startStep,
  startupText,
  testUnless,
} from '../../support';

function gateOn(
  server: Sshd,
  gates: (host: Host, stack: Construct) => Gate[],
  props: HealthGateProps = {},
  env?: NodeJS.ProcessEnv,
) {
  return startStep(
    (stack) =>
      new HealthGate(stack, 'boot', {
        gates: gates(hostFor(stack, 'vm', server), stack),
        timeout: seconds(100),
        ...props,
      }),
    env,
  );
}

describe('case 30: cloud-init', () => {
  const LONG = 'boot_status_code: enabled-by-generator\nlast_update: Thu, 01 Jan 1970 00:00:09 +0000\ndetail:';
  const answers = (status: number, text: string) =>
    `[ "$*" = "status --wait --long" ] || exit 9\ncat <<'END'\n...\n${text}\nEND\nexit ${status}`;
  const DEGRADED = answers(
    2,
    `status: done\n${LONG} DataSourceGCE\nerrors: []\nrecoverable_errors:\nDEPRECATED:\n\t- Key 'apt_update' is deprecated`,
  );
  const run = async (script: string | undefined, strict?: boolean, props?: HealthGateProps) => {
    const server = await Sshd.start({ path: barePath() });
    if (script) server.command('cloud-init', script);
    return { server, step: gateOn(server, (host) => [Gate.cloudInit({ host, strict })], props) };
  };
  const outcome = async (...args: Parameters<typeof run>) => (await run(...args)).step.done;
  const reason = noSshd ?? noBusybox;

  testUnless(reason, "0 passes, after ssh's own failures are retried", async () => {
    const { server, step } = await run(answers(0, 'status: done'));
    server.cut();
    await step.waitFor(/cloud-init on host vm: host vm .*: the connection/);
    server.restore();
    expect(await step.done).toMatchObject({ code: 0, output: expect.not.stringContaining('warning') });
  });

  testUnless(reason, '2 passes with a warning, or fails when strict', async () => {
    expect(await outcome(DEGRADED)).toMatchObject({
      code: 0,
      output: expect.stringMatching(/warning: cloud-init on host vm .*apt_update/),
    });
    expect(reportOf((await outcome(DEGRADED, true)).output)).toMatch(/finished with recoverable errors: .*apt_update/);
  });

  testUnless(reason, '1 fails with the details', async () => {
    const { output } = await outcome(
      answers(1, `status: error\n${LONG}\n('scripts-user', RuntimeError('Runparts: 1 failures'))`),
    );
    expect(reportOf(output)).toContain(
      "it failed with status 1: status: error; ('scripts-user', RuntimeError('Runparts: 1 failures'))",
    );
  });

  testUnless(reason, 'a hang meets our deadline, and ends on the host too', async () => {
    const { server, step } = await run('trap "" TERM; sleep 984', false, { timeout: seconds(30) });
    expect(reportOf((await step.done).output)).toMatch(/limit 30s[^]*it has not finished/);
    await eventually(() => expect(server.leftovers()).toEqual([]));
  });

  testUnless(reason, 'disabled or missing never passes', async () => {
    expect(reportOf((await outcome(answers(0, 'status: disabled'))).output)).toContain('it is disabled');
    expect(reportOf((await outcome(undefined)).output)).toContain('it is not installed');
  });
});

describe('a start-up script', () => {
  /** A machine, the gate on it, and the means to boot it with the script's text. */
  async function machine(props: StartupScriptProps, gateProps?: HealthGateProps) {
    const server = await Sshd.start();
    const make = (stack: Construct, own = props) =>
      new StartupScript(stack, 'script', { ...own, recordDirectory: join(server.home, 'records') });
    const boot = (own = props, command = ['sh'], env = process.env) =>
      new Running(command, { input: startupText((stack) => make(stack, own)), env: { ...env, HOME: server.home } });
    const gate = () => gateOn(server, (host, stack) => [Gate.startupScript({ host, script: make(stack) })], gateProps);
    return { server, boot, gate };
  }

  testUnless(noSshd, 'is awaited from before it starts until it ends', async () => {
    const { server, boot, gate } = await machine({ script: 'until [ -e ~/go ]; do sleep 0.2; done' });
    const step = gate();
    await step.waitFor(/start-up script on host vm: it has not started/);
    const booted = boot();
    await step.waitFor(/it is still running/);
    writeFileSync(join(server.home, 'go'), '');
    expect([(await booted.done).code, (await step.done).code]).toEqual([0, 0]);
  });

  testUnless(noSshd, 'that fails is reported with its status and log', async () => {
    const { boot, gate } = await machine(
      { script: 'echo pulling\nsh -c "echo no route >&2; exit 6"\necho unreached' },
      { grace: seconds(3600) },
    );
    expect(await boot().done).toMatchObject({ code: 6, output: 'pulling\nno route\n' });
    expect(reportOf((await gate().done).output)).toMatch(
      /it exited with status 6\n {4}seen: {3}\| pulling\n {12}\| no route\n/,
    );
  });

  testUnless(noSshd, 'that was killed does not count as running', async () => {
    const { server, boot, gate } = await machine({ script: 'touch ~/up; sleep 986' }, { grace: seconds(0) });
    const booted = boot();
    await eventually(() => existsSync(join(server.home, 'up')));
    booted.signalGroup('SIGKILL');
    expect(reportOf((await gate().done).output)).toContain('it was killed before it finished');
  });

  testUnless(noSshd, 'does not pass on the success of an earlier text', async () => {
    const { boot, gate } = await machine({ script: 'echo new' }, { grace: seconds(0) });
    await boot({ script: 'echo old' }).done;
    expect(reportOf((await gate().done).output)).toContain(
      'the machine ran another script, or an earlier text of this one',
    );
  });

  for (const shell of SHELLS.filter(({ path }) => path)) {
    testUnless(
      noSshd ?? noBusybox,
      `runs under ${shell.name}, with exact variables, and keeps only a private log`,
      async () => {
        const value = 'it\'s "$(a)" `b` \\n @SCRIPT@ $&\nEND_OF_STARTUP_SCRIPT\n';
        const { server, boot } = await machine({
          script: 'printf %s "$record" >~/value\numask >~/mask\nfalse\nexit 9',
          environment: { record: value },
        });
        expect(
          (await boot(undefined, ['sh', '-c', 'umask 027; exec sh'], { PATH: barePath({ shell }) }).done).code,
        ).toBe(1);
        expect([server.read('value'), Number(server.read('mask'))]).toEqual([value, 27]);
        const record = join(server.home, 'records', readdirSync(join(server.home, 'records'))[0]);
        expect(readdirSync(record).map((name) => [name, statSync(join(record, name)).mode & 0o777])).toEqual([
          ['log', 0o600],
          ['state', 0o644],
        ]);
        expect(readFileSync(join(record, 'state'), 'utf8')).toBe('exited 1\n');
      },
    );
  }
});

describe('a probe that runs on a host', () => {
  async function webServer(body: string) {
    const server = createServer((request, response) =>
      response.writeHead(request.headers.authorization === 'Bearer marker-token' ? 200 : 401).end(body),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onCleanUp(() => server.close());
    return (server.address() as AddressInfo).port;
  }

  testUnless(noSshd ?? noBusybox, 'needs curl only there, and its token is in no argument', async () => {
    const server = await Sshd.start();
    server.command('curl', 'echo "$*" >>~/calls; PATH=${PATH#*:} exec curl "$@"');
    const port = await webServer('all ok');
    const { code, output } = await gateOn(
      server,
      (runOn) => [
        Gate.tcp({ runOn, host: '127.0.0.1', port }),
        Gate.http({
          runOn,
          url: `http://127.0.0.1:${port}/healthz`,
          bearerToken: 'marker-token',
          bodyEquals: 'all ok',
        }),
        Gate.command({ runOn, script: 'echo "$WORD" >~/word; sleep 30 &', secrets: { WORD: "it's" } }),
      ],
      {},
      { PATH: barePath({ extra: ['ssh'] }) },
    ).done;

    expect({ code, output }).toMatchObject({ code: 0 });
    expect([server.read('calls').split('\n').length, server.read('word'), server.connections]).toEqual([
      3,
      "it's\n",
      1,
    ]);
    expect(server.read('calls')).not.toContain('marker-token');
  });

  testUnless(noSshd ?? noBusybox, 'says what is wrong as the host sees it', async () => {
    const [server, bare] = await Promise.all([Sshd.start(), Sshd.start({ path: barePath() })]);
    const [port, closed] = [await webServer('[-]etcd failed'), await closedPort()];
    const first = async (on: Sshd, gate: (runOn: Host) => Gate) => {
      const step = gateOn(on, (host) => [gate(host)]);
      const { text } = await step.waitFor(/ on host vm: /);
      step.signal('SIGKILL');
      return text.replace(/.* on host vm: /, '');
    };
    expect(
      await Promise.all([
        first(server, (runOn) => Gate.http({ runOn, url: `http://127.0.0.1:${port}/` })),
        first(server, (runOn) => Gate.tcp({ runOn, host: '127.0.0.1', port: closed })),
        first(server, (runOn) => Gate.command({ runOn, script: 'sleep 988', attemptTimeout: seconds(1) })),
        first(bare, (runOn) => Gate.tcp({ runOn, host: '127.0.0.1', port })),
      ]),
    ).toEqual([
      'wrong status: 401, not 2xx; failing: [-]etcd failed',
      expect.stringMatching(/^connection refused/),
      'it did not end within 1s',
      'the command "curl" is not on the PATH of host vm',
    ]);
  });
});
