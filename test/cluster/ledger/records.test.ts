import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClusterProps, HostScript, INamespace } from '../../../lib';
import { readKubeconfig } from '../../sandbox/api';
import {
  api,
  clusterTest,
  configMap,
  createNamespace,
  eventually,
  placed,
  placeIn,
  Project,
  records,
  reportOf,
  seconds,
  tool,
  uidOf,
  writeKubeconfig,
} from '../../support';
import { gateway } from '../../support/gateway';

const account = (name: string) => ({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name } });

function synther(project: Project, name: string, props?: ClusterProps) {
  return (define: (namespace: INamespace) => unknown) => project.synth((stack) => define(placeIn(stack, name, props)));
}

clusterTest('no object is created while its record is refused', async () => {
  const [home, name] = [await createNamespace('inventory'), await createNamespace('records')];
  await eventually(async () => expect(await uidOf(configMap('kube-root-ca.crt'), home)).toBeDefined());
  const quota = { apiVersion: 'v1', kind: 'ResourceQuota', metadata: { name: 'few', namespace: home } };
  await api.create({ ...quota, spec: { hard: { configmaps: '2' } } });
  await eventually(async () => expect((await api.get(quota)).status.used.configmaps).toBe('1'));
  const project = new Project();
  const synth = synther(project, name, { inventoryNamespace: home, grace: seconds(120) });
  synth((namespace) => tool(namespace, 'press', [account('press')], { grace: seconds(2) }));
  expect(reportOf((await project.apply()).output)).toMatch(/writing the inventory\n.*exceeded quota/);
  expect(await uidOf(account('press'), name)).toBeUndefined();
});

clusterTest('a record that outgrows a ConfigMap is split, and a newer format is refused untouched', async () => {
  const name = await createNamespace('records');
  const project = new Project();
  const synth = (...ids: string[]) => synther(project, name)((namespace) => tool(namespace, 'press', ids.map(account)));
  synth('first', 'second');
  await project.mustApply();

  // Thousands of objects would take minutes. Their entries, in format 1, come before those of the real ones.
  const own = async () => (await records(name)).filter(({ data }) => data.name === `${name}/press`);
  const [record] = await own();
  const filler = (n: number) => `adopted\t${n}\tConfigMap\t${name}\t${'x'.repeat(240)}${n}\tretain\tleft\t-\n`;
  const entries = Array.from({ length: 2500 }, (_, n) => filler(n)).join('') + record.data.entries;
  await api.patch(placed(configMap(record.metadata.name), name), { data: { format: '1', entries } });
  synth('first', 'third');
  await project.mustApply();
  expect((await own()).map(({ data }) => [data.format, data.entries.split('\n').length - 1])).toEqual([
    ['2', 1000],
    ['2', 1000],
    ['2', 502],
  ]);
  const accounts = async () =>
    (await api.list(`/api/v1/namespaces/${name}/serviceaccounts`)).map(({ metadata }) => metadata.name);
  expect(await accounts()).toEqual(['default', 'first', 'third']);

  const setFormat = (format: string) => api.patch(placed(configMap(record.metadata.name), name), { data: { format } });
  await setFormat('99');
  const before = await records(name);
  synth('first', 'fourth');
  expect(reportOf((await project.apply()).output)).toContain('upgrade cdktf-kube-install');
  expect([await records(name), await accounts()]).toEqual([before, ['default', 'first', 'third']]);
  await setFormat('2');
  await project.mustApply();
  await project.mustDestroy();
  expect([await records(name), await accounts()]).toEqual([[], ['default']]);
});

clusterTest('an object that is replaced just before its deletion stays, also behind a path on the server', async () => {
  const name = await createNamespace('records');
  let successor: string | undefined;
  const { kubeconfig } = await gateway('/k8s/clusters/orchard', async (method, path) => {
    if (method !== 'DELETE' || !path.endsWith('/configmaps/swapped') || successor) return;
    await api.delete(placed(configMap('swapped'), name));
    successor = (await api.create(placed(configMap('swapped'), name))).metadata.uid;
  });
  const project = new Project();
  const synth = synther(project, name, { kubeconfigPath: kubeconfig });
  synth((namespace) => tool(namespace, 'press', [configMap('swapped'), configMap('plain')]));
  await project.mustApply();
  await project.mustDestroy();
  expect(successor).toBeDefined();
  expect([await uidOf(configMap('swapped'), name), await uidOf(configMap('plain'), name)]).toEqual([
    successor,
    undefined,
  ]);
});

clusterTest("the context holds in a TMPDIR with a colon, and the Cluster's Owner is not replaced alone", async () => {
  const name = await createNamespace('records');
  const project = new Project();
  const { server, token, ca } = readKubeconfig();
  const cluster = (id: string, address: string) => ({
    name: id,
    cluster: { 'server': address, 'certificate-authority-data': Buffer.from(ca).toString('base64') },
  });
  const kubeconfig = {
    'clusters': [cluster('named', server), cluster('current', 'https://127.0.0.1:1')],
    'users': [{ name: 'me', user: { token } }],
    'contexts': ['named', 'current'].map((id) => ({ name: id, context: { cluster: id, user: 'me' } })),
    'current-context': 'current',
  };
  const tmp = join(project.dir, 'one:two');
  mkdirSync(tmp);
  const options = { env: { TMPDIR: tmp, KUBECONFIG: project.write('config', JSON.stringify(kubeconfig)) } };
  const synth = synther(project, name, { context: 'named' });
  const config = synth((namespace) => tool(namespace, 'press', [configMap('press')]));
  await project.mustApply(options);
  const uid = await uidOf(configMap('press'), name);

  const owner = Object.keys(config.resource.terraform_data).find((id) => id.startsWith('cluster_Owner'));
  const replaced = await project.apply({ ...options, args: [`-replace=terraform_data.${owner}`] });
  expect(reportOf(replaced.output)).toContain('press is in the code and has not been destroyed');
  await project.mustApply(options);
  expect([uid, await uidOf(configMap('press'), name)]).toEqual([expect.any(String), uid]);

  renameSync(writeKubeconfig(), join(tmp, 'config'));
  const refused = await project.destroy({ env: { KUBE_INSTALL_KUBECONFIG: join(tmp, 'config') } });
  expect(reportOf(refused.output)).toContain('has a colon');
});

clusterTest('a plan runs only with its own runtime, and a dropped destroyScript is named', async () => {
  const project = new Project();
  const log = join(project.dir, 'log');
  const synth = (...ids: string[]) =>
    project.synth((stack) => {
      for (const id of ids) new HostScript(stack, id, { script: `echo ${id} >>'${log}'`, destroyScript: 'true' });
    });
  const runtime = join(project.stackDir, 'kube-install');
  synth('stays', 'goes');
  await project.plan({ args: ['-out=saved'] });
  const [mark] = readdirSync(join(runtime, 'marks'));
  renameSync(join(runtime, 'marks', mark), join(runtime, 'marks', 'another'));
  writeFileSync(log, '');
  expect(reportOf((await project.run(['apply', '-no-color', 'saved'])).output)).toContain('plan again');
  expect(readFileSync(log, 'utf8')).toBe('');

  // A step that is running has these files open, and reads others later.
  const { ino, mtimeMs } = statSync(join(runtime, 'worker.sh'));
  synth('stays', 'goes');
  expect(statSync(join(runtime, 'worker.sh'))).toMatchObject({ ino, mtimeMs });
  expect((await project.mustApply()).output).not.toContain('did not run');
  synth('stays');
  const { output } = await project.mustApply();
  expect(output.match(/warning: .* did not run/g)).toEqual([
    'warning: goes is no longer in the code, so its destroyScript did not run',
  ]);
});
