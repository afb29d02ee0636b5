import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Secret } from '../../lib/contract/data';
import { which } from '../sandbox/programs';
import { barePath, describeEach, eventually, noBusybox, SHELLS, startPlan, testUnless } from '../support';

const cluster = { key: 'c', cli: 'kubectl', installation: 'i', inventoryNamespace: 'default' };
const command = (script: string, rest?: object) => ({
  rule: 'command',
  label: 'check',
  script,
  attemptTimeout: 60,
  ...rest,
});

describeEach(SHELLS, (shell) => {
  const it = (name: string, body: () => Promise<void>) => testUnless(noBusybox, name, body);
  const hung = (header: object, env?: NodeJS.ProcessEnv) => {
    const path = barePath({ shell, without: ['kubectl'], extra: which('ps') ? ['ps'] : [] });
    symlinkSync(join(__dirname, 'fixtures', 'hung-client.sh'), join(path, 'kubectl'));
    const step = startPlan({ path, env, header: { cluster, ...header }, plan: { actions: [{ type: 'check' }] } });
    return { ...step, started: () => eventually(() => existsSync(join(step.tmp, '..', 'started'))) };
  };

  it('passes a gate with its variables exact, says nothing else, and ends a daemon that it left', async () => {
    const value = 'a "b" \\n $(c) `d` \'e\' %s\n\n';
    const script = '(sleep 600 &)\n[ "$(printf %s "$VALUE" | base64 | tr -d "\\n")" = "$EXPECTED" ]';
    const environment = [
      { name: 'VALUE', value },
      { name: 'EXPECTED', value: Buffer.from(value).toString('base64') },
    ];
    const { run, tmp, leftovers } = startPlan({
      path: barePath({ shell }),
      plan: { gates: [command(script, { environment, failOnExitCodes: [1] })] },
    });
    expect(await run.done).toMatchObject({ code: 0, output: '' });
    expect(readdirSync(tmp)).toEqual([]);
    await eventually(() => leftovers().length === 0, { timeout: 5000 });
  });

  it('prints the cause live, and a report last that has no script and no secret in it', async () => {
    const script =
      '# never shown\nprintf "\\303\\274berf\\303\\244llig: %s\\n" "$TOKEN" >&2; [ -e "$HOME/give-up" ] && exit 9; exit 1';
    const gate = command(script, {
      environment: [{ name: 'TOKEN', value: new Secret('hunter2-marker') }],
      failOnExitCodes: [9],
    });
    const { run, tmp } = startPlan({ path: barePath({ shell }), plan: { gates: [gate] } });
    await run.waitFor(/check: it exited with 1: überfällig: \(secret\)/);
    symlinkSync('/', join(tmp, '..', 'give-up'));
    const { code, output } = await run.done;
    expect(code).toBe(1);
    expect(
      output
        .replace(/after \w+/, 'after Ns')
        .split('\n')
        .slice(-7),
    ).toEqual([
      '',
      '  error: orchard/press is not healthy after Ns (limit 1m40s)',
      '    stage:  check',
      '    cause:  it exited with 9: überfällig: (secret)',
      '    help:   its output should say why',
      '    code:   KI426 (cdktf-kube-install explain KI426)',
      '',
    ]);
    expect(output).not.toMatch(/never shown|hunter2/);
  });

  for (const [name, env] of [
    ['/proc', {}],
    ['ps', { KUBE_INSTALL_USE_PS: '1' }],
  ] as const) {
    it(`ends at its deadline a client that hangs and ignores TERM, through ${name}`, async () => {
      const { run, tmp, leftovers, started } = hung({ timeout: 6 }, env);
      await started();
      const { code, output } = await run.done;
      expect(code).toBe(1);
      expect(output).toMatch(
        /^\n {2}error: orchard\/press is not healthy after \w+ \(limit 6s\)\n {4}stage: {2}reaching the cluster\n {4}cause: {2}the deadline/,
      );
      expect(readdirSync(tmp)).toEqual([]);
      await eventually(() => leftovers().length === 0, { timeout: 5000 });
    });
  }

  for (const how of ['SIGKILL, as Terraform sends', 'Ctrl-C']) {
    it(`leaves no process and no file after ${how}`, async () => {
      const { run, tmp, leftovers, started } = hung({});
      await started();
      if (how === 'Ctrl-C') run.signalGroup('SIGINT');
      run.signal('SIGKILL');
      await run.done;
      await eventually(() => leftovers().length === 0 && readdirSync(tmp).length === 0, { timeout: 30_000 });
    });
  }

  it('names a missing command before it does anything', async () => {
    const plan = { needs: [{ command: 'helm', by: 'cellar' }], gates: [command('touch "$HOME/ran"')] };
    const { run, tmp } = startPlan({ path: barePath({ shell }), plan });
    const { code, output } = await run.done;
    expect([code, existsSync(join(tmp, '..', 'ran'))]).toEqual([1, false]);
    expect(output).toContain('cause:  the command "helm" is not on PATH; cellar needs it');
  });
});

describe('the supervisor', () => {
  const run = (header: object, gates: object[], without: string[] = []) =>
    startPlan({ path: barePath({ shell: 'dash', without }), header, plan: { gates } }).run.done;

  testUnless(noBusybox, 'names a missing utility', async () => {
    expect(await run({}, [], ['gzip'])).toMatchObject({
      code: 1,
      output: expect.stringContaining('the command "gzip" is not on PATH'),
    });
  });

  testUnless(noBusybox, 'removes its folder even if a file appears in it meanwhile', async () => {
    const path = barePath({ shell: 'dash', without: ['rm'] });
    symlinkSync(join(__dirname, 'fixtures', 'racing-rm.sh'), join(path, 'rm'));
    const { run, tmp } = startPlan({ path, plan: {}, env: { REAL_RM: which('rm') } });
    expect(await run.done).toMatchObject({ code: 0, output: '' });
    expect([existsSync(join(tmp, '..', 'raced')), readdirSync(tmp)]).toEqual([true, []]);
  });

  testUnless(noBusybox, 'neither ends early nor loses its deadline when something kills its timer', async () => {
    const killTimer =
      '[ ! -e "$HOME/done" ] || exit 1; touch "$HOME/done"; read -r timer _ <"$KUBE_INSTALL_WORK/pids"; kill "$timer"';
    const [healthy, hung] = await Promise.all([
      run({}, [command(`${killTimer}; sleep 1`)]),
      run({ timeout: 8 }, [command(`${killTimer}; sleep 600`)]),
    ]);
    expect(healthy).toMatchObject({ code: 0, output: '' });
    expect(hung).toMatchObject({ code: 1, output: expect.stringMatching(/^\n {2}error: .*\(limit 8s\)\n/) });
  });

  testUnless(noBusybox, 'refuses a timeout token that comes to zero', async () => {
    expect(await run({ timeout: 0 }, [])).toMatchObject({
      code: 1,
      output: expect.stringContaining('cause:  timeout came to 0 seconds'),
    });
  });

  testUnless(noBusybox, 'refuses a removalPolicy token that comes to something unknown', async () => {
    const plan = { objectOptions: [{ removalPolicy: 'retain' }, { removalPolicy: 'Retain' }] };
    expect(await startPlan({ path: barePath(), header: { records: true }, plan }).run.done).toMatchObject({
      code: 1,
      output: expect.stringContaining('cause:  objectOptions.1.removalPolicy came to "Retain"'),
    });
  });

  testUnless(noBusybox, 'only warns when an optional step fails', async () => {
    const { code, output } = await run({ optional: true }, [command('exit 3', { failOnExitCodes: [3] })]);
    expect([code, output]).toEqual([
      0,
      expect.stringMatching(/warning: orchard\/press is optional and is not healthy[^]*exited with 3/),
    ]);
  });

  testUnless(noBusybox, 'passes at the deadline if only an optional gate is left, and not otherwise', async () => {
    const stuck = command('exit 1', { optional: true });
    const [lenient, strict] = await Promise.all([
      run({ timeout: 8 }, [stuck, command('true')]),
      run({ timeout: 8 }, [stuck, command('exit 2')]),
    ]);
    expect([lenient.code, lenient.output]).toEqual([
      0,
      expect.stringContaining('warning: orchard/press goes on without an optional gate'),
    ]);
    expect([strict.code, strict.output]).toEqual([
      1,
      expect.stringMatching(/error: .*\n.*\n.*cause: {2}it exited with 2/),
    ]);
  });

  testUnless(noBusybox, 'ends an attempt that hangs, and tries again', async () => {
    const script = '[ -e "$HOME/second" ] && exit 0; touch "$HOME/second"; sleep 600';
    expect(await run({}, [command(script, { attemptTimeout: 3 })])).toMatchObject({
      code: 0,
      output: expect.stringContaining('did not end within 3s'),
    });
  });
});
