import { readFileSync, readdirSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { NullProvider } from '@cdktf/provider-null/lib/provider';
import { Resource } from '@cdktf/provider-null/lib/resource';
import { TerraformVariable } from 'cdktf';
import {
  Api,
  ENGINES,
  Project,
  api,
  barePath,
  clusterTest,
  containerTest,
  createNamespace,
  deployment,
  eventually,
  faultProxy,
  job,
  kubectl,
  noBusybox,
  noCluster,
  serviceAccount,
  testUnless,
} from '../support';

const script = (command) => (stack) => {
  new NullProvider(stack, 'null');
  const word = new TerraformVariable(stack, 'word', { default: '' }).stringValue;
  const provisioner = { type: 'local-exec' as const, command, interpreter: ['sh', '-c'], environment: { WORD: word } };
  new Resource(stack, 'script', { triggers: { command }, provisioners: [provisioner] });
};

clusterTest("HOME and KUBECONFIG are in the sandbox's owner-only folder", async () => {
  const state = process.env.KUBE_INSTALL_SANDBOX;
  expect([process.env.HOME, process.env.KUBECONFIG]).toEqual([`${state}/home`, `${state}/kubeconfig`]);
  expect(statSync(state).mode & 0o777).toBe(0o700);
});

clusterTest('the node runs a Deployment, finishes a Job and lets their namespace go', async () => {
  const namespace = await createNamespace('node');
  const web = await api.create(deployment('web', { namespace, probe: true }));
  const once = await api.create(job('once', { namespace }));
  await eventually(async () => expect((await api.get(web)).status.availableReplicas).toBe(1));
  await eventually(async () => expect((await api.get(once)).status.succeeded).toBe(1));
  await api.delete(`/api/v1/namespaces/${namespace}`);
  await eventually(async () => expect(await api.get(`/api/v1/namespaces/${namespace}`)).toBeUndefined());
});

containerTest('a real node runs the command, and has no route out', async () => {
  const namespace = await createNamespace('real');
  const sum = await api.create(job('sum', { namespace, image: 'local.test/box:2', command: 'expr 40 + 2' }));
  await eventually(async () => expect((await api.get(sum)).status.succeeded).toBe(1));
  expect(await kubectl(['logs', '-n', namespace, 'job/sum'])).toBe('42\n');
  const routes = readFileSync('/proc/net/route', 'utf8').trim().split('\n').slice(1);
  expect(routes.map((route) => route.split('\t').slice(0, 2))).toEqual([['cni0', '0000580A']]);
});

for (const engine of ENGINES) {
  testUnless(
    noCluster ?? noBusybox,
    `a Project applies, plans, edits and destroys with ${engine} on a bare PATH`,
    async () => {
      const project = new Project({ engine, path: barePath() });
      project.synth(
        script('echo "said $WORD"; kubectl get namespace default -o name; command -v node || echo "no" node'),
      );
      const { output } = await project.mustApply({ vars: { word: 'cider' } });
      expect(output).toMatch(/: said cider\n.*: namespace\/default\n.*: no node\n/);
      expect((await project.plan()).code).toBe(0);

      project.synth(script('exit 3'));
      expect((await project.plan()).code).toBe(2);
      await expect(project.mustApply()).rejects.toThrow('exit status 3');
      expect((await project.mustDestroy()).output).toContain('1 destroyed');
      expect(readdirSync(project.tmp)).toEqual([]);
      await eventually(() => expect(project.leftovers()).toEqual([]));
    },
  );
}

clusterTest('a Project sees the process and the file that a provisioner leaves', async () => {
  const project = new Project();
  project.synth(script('mktemp; sleep 987 >/dev/null 2>&1 & echo "now" waiting; wait'));
  const apply = project.start('apply');
  await apply.waitFor(/now waiting/);
  apply.signal('SIGINT');
  expect((await apply.done).code).toBe(1);
  await eventually(() => expect(project.leftovers().map(({ command }) => command)).toEqual(['sleep 987']));
  expect(readdirSync(project.tmp)).toHaveLength(1);
});

clusterTest('the fault proxy cuts, hangs and restores, and a watch catches up', async () => {
  const namespace = await createNamespace('proxy');
  const map = (name) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name, namespace, labels: { watched: 'yes' } },
  });
  await api.create(map('old'));
  const proxy = await faultProxy();
  const through = new Api(proxy.kubeconfig);
  const seen = [];
  const watch = through.watch(`/api/v1/namespaces/${namespace}/configmaps?labelSelector=watched`, (type, object) => {
    seen.push(`${type} ${object.metadata.name}`);
  });
  try {
    await watch.synced;
    proxy.cut();
    await expect(through.get('/version')).rejects.toThrow();
    await api.delete(map('old'));
    await api.create(map('new'));
    proxy.restore();
    await eventually(() => expect(seen).toEqual(['ADDED old', 'DELETED old', 'ADDED new']));
  } finally {
    watch.stop();
  }

  proxy.hang();
  const answer = through.get('/version');
  expect(await Promise.race([answer, sleep(1000, 'nothing')])).toBe('nothing');
  proxy.restore();
  expect(await answer).toMatchObject({ major: '1' });
});

clusterTest('a service account has the rights it was given and no others', async () => {
  const namespace = await createNamespace('rights');
  const rule = (resource) => [{ apiGroups: [''], resources: [resource], verbs: ['list'] }];
  const user = await serviceAccount({ namespace, rules: rule('secrets'), clusterRules: rule('nodes') });
  expect(await user.api.list(`/api/v1/namespaces/${namespace}/secrets`)).toEqual([]);
  expect(await user.api.list('/api/v1/nodes')).not.toEqual([]);
  await expect(user.api.list('/api/v1/namespaces/default/secrets')).rejects.toMatchObject({ code: 403 });
});
