import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Resource } from '@cdktf/provider-null/lib/resource';
import { Fn, TerraformVariable } from 'cdktf';
import { RancherProps, rancherNodes } from '../../../examples/rancher/rancher';
import { HostKey } from '../../../lib';
import {
  Project,
  Sshd,
  noOldCluster,
  noSshd,
  oldCluster,
  readyNode,
  reportOf,
  seconds,
  testUnless,
} from '../../support';

const LF = readFileSync(join(__dirname, '../../../examples/rancher/register-node.sh'), 'utf8');
const CRLF = `\uFEFF${LF.replaceAll('\n', '\r\n')}`;
const TOKEN = "it's $(secret)";

/** What a cloud does with a start-up script: it runs the file, and tells nobody how that went. */
const BOOT = 'cd "$HOME" && printf %s "$SCRIPT" >boot && chmod +x boot && { ./boot >console 2>&1 & }';

async function site(
  kubeconfig: string,
  props: (project: Project) => Partial<RancherProps>,
  scriptOf = (text: string) => text,
) {
  const [control, worker] = await Promise.all([Sshd.start(), Sshd.start()]);
  const project = new Project();
  for (const machine of [control, worker]) machine.command('docker', 'printf "%s\\n" "$@" >~/docker');
  project.synth((stack) =>
    rancherNodes(stack, {
      rancherUrl: 'https://rancher.example.com',
      registrationToken: new TerraformVariable(stack, 'token', { sensitive: true }).stringValue,
      kubeconfig,
      recordDirectory: join(project.dir, 'records'),
      createMachine: (name, startup) => {
        const { home, bin, port, user, key, hostKey } = { control, worker }[name];
        const environment = { SCRIPT: scriptOf(startup.text), HOME: home, PATH: `${bin}:/usr/bin:/bin` };
        const machine = new Resource(stack, `${name}-machine`, {
          provisioners: [{ type: 'local-exec', command: BOOT, environment }],
        });
        return {
          address: '127.0.0.1',
          port,
          user,
          privateKeyPath: key.path,
          hostKey: HostKey.pinned(hostKey.publicKey),
          identity: machine.id,
        };
      },
      ...props(project),
    }),
  );
  return { control, worker, project };
}

testUnless(
  noOldCluster ?? noSshd,
  'a script that reaches the machine with CRLF never runs, and the apply says so',
  async () => {
    const withCrlf = (text: string) => Fn.replace(text, Fn.base64decode('Cg=='), Fn.base64decode('DQo='));
    const { control, project } = await site('clusters: []', () => ({ grace: seconds(3) }), withCrlf);

    const { code, output } = await project.apply({ vars: { token: TOKEN } });

    expect(reportOf(output)).toMatch(
      /start-up script on host \w+\n.*it has not started: the machine has no record of it[^]*CRLF line ends/,
    );
    expect([code, existsSync(join(control.home, 'docker'))]).toEqual([1, false]);
  },
);

testUnless(
  noOldCluster ?? noSshd,
  'from a Windows checkout the machines boot, and the apply names a role until it has a node',
  async () => {
    const { api, kubeconfig } = await oldCluster();
    await api.create(readyNode('control', ['etcd', 'controlplane']));
    const { control, worker, project } = await site(readFileSync(kubeconfig, 'utf8'), (it) => ({
      scriptFile: it.write('register-node.sh', CRLF),
    }));

    const apply = project.start('apply', { vars: { token: TOKEN } });
    await apply.waitFor(/missing roles: worker$/);
    await api.create(readyNode('worker', ['worker']));

    const { code, output } = await apply.done;
    expect({ code, output }).toEqual({ code: 0, output: expect.not.stringContaining(TOKEN) });
    expect(control.read('boot')).not.toMatch(/[\r\uFEFF]/);
    expect(control.read('docker')).toContain(`--token\n${TOKEN}\n--etcd\n--controlplane\n`);
    expect(worker.read('docker')).toContain(`--token\n${TOKEN}\n--worker\n`);
  },
);
