import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { TerraformVariable } from 'cdktf';
import { BastionProps, INSTALLER_RELEASE, bastionInstall } from '../../../examples/bastion/bastion';
import {
  Project,
  Sshd,
  barePath,
  noBusybox,
  noOldCluster,
  noSshd,
  oldCluster,
  onCleanUp,
  readyNode,
  reportOf,
  seconds,
  tempFolder,
  testUnless,
  which,
} from '../../support';

const noAnsible = which('ansible-playbook') || process.env.CI === 'true' ? undefined : 'Ansible is not installed';
const reason = noOldCluster ?? noSshd ?? noBusybox ?? noAnsible;

/** Stands in for openshift-ansible: each playbook notes its run on the master, and the last one calls `oc`. */
function installerRepository(): string {
  const cwd = tempFolder('installer');
  mkdirSync(join(cwd, 'playbooks'));
  const commands = { prerequisites: 'true', deploy_cluster: 'oc version --client --warnings-as-errors' };
  for (const [name, command] of Object.entries(commands)) {
    const tasks = [{ name, raw: `echo ${name} >>~/phases && ${command}` }];
    writeFileSync(
      join(cwd, 'playbooks', `${name}.yml`),
      JSON.stringify([{ hosts: 'masters', gather_facts: false, vars: { ansible_become: false }, tasks }]),
    );
  }
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      env: { PATH: process.env.PATH },
      stdio: 'pipe',
    });
  git('init');
  git('add', '.');
  git('commit', '-m', 'Playbooks');
  git('tag', INSTALLER_RELEASE);
  return `file://${cwd}`;
}

/** A bastion with real Ansible, a master with kubectl 1.17, and a runner that has neither. */
async function site(props: Partial<BastionProps>) {
  const [bastion, master, cluster] = await Promise.all([
    Sshd.start({ env: { LC_ALL: 'C.UTF-8', ANSIBLE_SSH_ARGS: '-F /dev/null' } }),
    Sshd.start(),
    oldCluster(),
  ]);
  copyFileSync(`${bastion.key.path}.pub`, `${master.key.path}.pub`);
  symlinkSync(cluster.kubectl, join(master.bin, 'kubectl'));
  mkdirSync(join(master.home, '.kube'));
  copyFileSync(cluster.kubeconfig, join(master.home, '.kube', 'config'));
  await cluster.api.create(readyNode('master', ['master', 'infra', 'compute']));

  const project = new Project({ path: barePath({ extra: ['ssh'], without: ['kubectl'] }) });
  const machine = (server: Sshd) => ({ address: '127.0.0.1', port: server.port, hostKey: server.hostKey.publicKey });
  project.synth((stack) =>
    bastionInstall(stack, {
      bastion: machine(bastion),
      master: machine(master),
      user: master.user,
      privateKey: new TerraformVariable(stack, 'key', { sensitive: true }).stringValue,
      installerRepository: installerRepository(),
      ...props,
    }),
  );
  return { bastion, master, cluster, project, apply: () => project.apply({ vars: { key: bastion.key.text } }) };
}

testUnless(
  reason,
  'an old oc fails its phase, the next apply resumes there, and a broker that does not resolve only warns',
  async () => {
    // The resolver refuses a label this long without asking any server.
    const { master, cluster, apply } = await site({
      brokerUrl: `https://${'broker'.repeat(11)}.svc/healthz`,
      brokerTimeout: seconds(5),
    });
    master.command('oc', `exec ${cluster.kubectl} "$@"`);
    const failed = await apply();
    expect(failed.output).toContain('unknown flag: --warnings-as-errors');
    expect(reportOf(failed.output)).toMatch(
      /deploy_cluster failed[^]*the script on host bastion[^]*status 2[^]*failed=1/,
    );

    master.command('oc', `exec ${which('kubectl')} "$@"`);
    const resumed = await apply();
    expect(resumed.output).toMatch(/warning: going on without the optional gate GET .* on host master: DNS failure/);
    expect([resumed.code, master.read('phases')]).toEqual([0, 'prerequisites\ndeploy_cluster\ndeploy_cluster\n']);
  },
);

testUnless(reason, 'the healthy install passes, leaves the key nowhere, and plans no change', async () => {
  const broker = createServer((_, response) => response.end('ok'));
  await once(broker.listen(0, '127.0.0.1'), 'listening');
  onCleanUp(() => broker.close());
  const { bastion, master, project, apply } = await site({
    brokerUrl: `http://127.0.0.1:${(broker.address() as AddressInfo).port}/healthz`,
  });
  master.command('oc', `exec ${which('kubectl')} "$@"`);

  const { code, output } = await apply();

  expect({ code, output }).toEqual({ code: 0, output: expect.stringContaining('kubectl v1.17.5, server v1.17.5') });
  expect(output).not.toContain('warning:');
  expect(master.read('phases')).toBe('prerequisites\ndeploy_cluster\n');
  expect(output).not.toContain(bastion.key.text.split('\n')[3]);
  expect(bastion.files().filter((file) => readFileSync(file, 'utf8').includes('PRIVATE KEY'))).toEqual([]);
  expect((await project.plan({ vars: { key: bastion.key.text } })).code).toBe(0);
});
