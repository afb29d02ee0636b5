import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Fn, TerraformOutput, TerraformStack, TerraformVariable } from 'cdktf';
import { Gate, HostScript, StartupScript } from '../../lib';
import {
  Project,
  Sshd,
  api,
  barePath,
  clusterTest,
  configMap,
  createNamespace,
  deployment,
  eventually,
  hostFor,
  keyPair,
  noBusybox,
  noCluster,
  noSshd,
  placeIn,
  reportOf,
  seconds,
  startupText,
  testUnless,
  tool,
  which,
  writeKubeconfig,
} from '../support';

const reason = noCluster ?? noSshd ?? noBusybox;
const AWKWARD = 'a \'b\' "c" $(d) ${e} %{f} \\n é\nline';
const variable = (stack: TerraformStack, id: string, sensitive = false) =>
  new TerraformVariable(stack, id, { sensitive });
const sshOnly = () => barePath({ extra: ['ssh'], without: ['kubectl'] });

testUnless(
  reason,
  'a script takes tokens, is not rerun by a new key or bastion, and is undone on destroy',
  async () => {
    const [bastion, box] = await Promise.all([Sshd.start(), Sshd.start()]);
    const project = new Project({ path: sshOnly() });
    const synth = (jump: boolean) =>
      project.synth(
        (stack) =>
          new HostScript(stack, 'setup', {
            host: hostFor(stack, jump ? 'box' : 'renamed', box, {
              address: variable(stack, 'address').stringValue,
              port: variable(stack, 'port').numberValue,
              privateKey: variable(stack, 'key', true).stringValue,
              bastion: jump ? hostFor(stack, 'bastion', bastion, { privateKey: bastion.key.text }) : undefined,
            }),
            script: `echo ${variable(stack, 'word').stringValue} "\${UNSET:-default}" >>~/log; printf %s "$TEXT" >~/text; echo "$TOKEN"`,
            destroyScript: 'echo "undo ${TOKEN}" >>~/log; printf %s "$TEXT" >~/undone; echo "$TOKEN"',
            environment: { TEXT: `\${x}${variable(stack, 'text').stringValue}` },
            secrets: { TOKEN: 'marker-secret' },
            retries: jump ? 0 : 2,
          }),
      );
    const rotated = keyPair();
    const vars = { address: '127.0.0.1', port: box.port, word: 'hello', text: AWKWARD };

    synth(true);
    const first = await project.mustApply({ vars: { ...vars, key: box.key.text } });
    writeFileSync(`${box.key.path}.pub`, rotated.publicKey);
    synth(false);
    const second = await project.mustApply({ vars: { ...vars, key: rotated.text } });
    expect([box.read('log'), box.read('text')]).toEqual(['hello default\n', `\${x}${AWKWARD}`]);
    const last = await project.mustDestroy({ vars: { ...vars, key: rotated.text } });

    expect([box.read('log'), box.read('undone')]).toEqual(['hello default\nundo marker-secret\n', `\${x}${AWKWARD}`]);
    for (const { output } of [first, last]) expect(output).toContain('| (secret)');
    const keys = [box.key, bastion.key, rotated].map(({ text }) => text.split('\n')[3]);
    for (const secret of ['marker-secret', ...keys])
      expect(first.output + second.output + last.output).not.toContain(secret);
    await eventually(() => expect([...project.leftovers(), ...box.leftovers()]).toEqual([]));
  },
);

testUnless(
  reason,
  'a destroy that cannot reach the host says how to skip it, and an empty address is named',
  async () => {
    const box = await Sshd.start();
    const project = new Project({ path: sshOnly() });
    project.synth(
      (stack) =>
        new HostScript(stack, 'setup', {
          host: hostFor(stack, 'box', box, { address: variable(stack, 'address').stringValue }),
          script: 'true',
          destroyScript: 'true',
          timeout: seconds(12),
        }),
    );
    expect(reportOf((await project.apply({ vars: { address: '' } })).output)).toContain('its address came to ""');
    // It was never reached, so its destroy script must not stand in the way for ever.
    expect(reportOf((await project.destroy({ vars: { address: '' } })).output)).toContain(
      'KUBE_INSTALL_SKIP_REMOVAL=1',
    );
    await project.mustDestroy({ vars: { address: '' }, env: { KUBE_INSTALL_SKIP_REMOVAL: '1' } });
  },
);

testUnless(
  reason,
  'a cluster behind a host is installed to, diagnosed and cleaned with no client on the runner',
  async () => {
    const [name, bastion, master] = await Promise.all([
      createNamespace('behind'),
      Sshd.start(),
      Sshd.start({ path: barePath({ without: ['kubectl'] }) }),
    ]);
    const kubeconfig = JSON.parse(readFileSync(writeKubeconfig(), 'utf8'));
    writeFileSync(join(master.home, 'admin.conf'), JSON.stringify({ ...kubeconfig, 'current-context': 'other' }));
    const project = new Project({ path: sshOnly() });
    project.synth((stack) => {
      const host = hostFor(stack, 'master', master, {
        privateKey: master.key.text,
        bastion: hostFor(stack, 'bastion', bastion),
      });
      const namespace = placeIn(stack, name, {
        host,
        kubeconfigPath: 'admin.conf',
        context: 'sandbox',
        grace: seconds(100),
      });
      const web = tool(namespace, 'web', [configMap('text', { value: AWKWARD }), deployment('web', { probe: true })], {
        gates: [Gate.exists({ kind: 'Secret', name: 'late' })],
        timeout: seconds(250),
      });
      new HostScript(stack, 'after', {
        host,
        namespace,
        script: `kubectl -n ${name} get deployment -o name >~/seen`,
        dependsOn: [web],
      });
    });

    const apply = project.start('apply');
    await apply.waitFor(/the command "kubectl" is not on the PATH of host master/);
    symlinkSync(which('kubectl')!, join(master.bin, 'kubectl'));
    await apply.waitFor(/Secret late: never appeared/);
    bastion.cut();
    await apply.waitFor(/bastion bastion .*: the connection/);
    bastion.restore();
    await api.create({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'late', namespace: name } });
    expect((await apply.done).output).toContain('Apply complete');

    const text = `/api/v1/namespaces/${name}/configmaps/text`;
    expect([(await api.get(text)).data.value, master.read('seen')]).toEqual([AWKWARD, 'deployment.apps/web\n']);
    await project.mustDestroy();
    expect(await api.get(text)).toBeUndefined();
    await eventually(() => expect([...project.leftovers(), ...master.leftovers()]).toEqual([]));
  },
  500_000,
);

clusterTest(
  'a start-up script comes through Terraform with the same bytes, whether its values are literals or tokens',
  async () => {
    const make = (stack: TerraformStack, id: string, value: string, word: string) =>
      new StartupScript(stack, id, {
        script: `echo "\${A:-${word}}" '%{b}' '$\${c}' "\\\\" $${word}`,
        environment: { A: value },
      });
    const project = new Project();
    project.synth((stack) => {
      const literal = make(stack, 'literal', AWKWARD, 'word');
      const tokens = make(stack, 'tokens', variable(stack, 'value').stringValue, variable(stack, 'word').stringValue);
      new TerraformOutput(stack, 'texts', {
        value: [literal.text, tokens.text, Fn.base64decode(literal.base64), Fn.base64decode(tokens.base64)],
      });
    });
    await project.mustApply({ vars: { value: AWKWARD, word: 'word' } });

    const expected = startupText((stack) => make(stack, 'any', AWKWARD, 'word'));
    expect(expected).toContain(`echo "\${A:-word}" '%{b}' '$\${c}' "\\\\" $word\n`);
    expect(JSON.parse((await project.run(['output', '-json', 'texts'])).stdout)).toEqual(Array(4).fill(expected));
  },
);
