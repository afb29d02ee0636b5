/** The short cut through `kubectl proxy` and curl (kube/line.sh) must change nothing but the time. */
import { readdirSync } from 'node:fs';
import { api, clusterTest, configMap, createNamespace, deployment, eventually, placeIn } from '../support';
import { AWKS, barePath, describeEach, noBusybox, SHELLS } from '../support';
import { Project, records, tool } from '../support';
import { chartOf, hook, release } from '../support/charts';
import { notingStarts } from '../support/counting-client';
import { gateway } from '../support/gateway';

clusterTest('with the line and without it, the same objects are made, recorded and removed', async () => {
  const awkward = { plain: '<a & "b">\\ ${c}\n\t', wide: 'Zoë \u2028 \ufeff 😀' };
  const play = async (env: NodeJS.ProcessEnv) => {
    const name = await createNamespace('line');
    const { project, starts } = notingStarts(env);
    const many = Array.from({ length: 30 }, (_, n) => configMap(`many-${n}`, { plain: awkward.plain }));
    const warned = { apiVersion: 'v1', kind: 'Endpoints', metadata: { name: 'warned' }, subsets: [] };
    // The server's address has a path, as behind Rancher.
    const { kubeconfig } = await gateway('/k8s/clusters/c-1', async () => undefined);
    project.synth((stack) => {
      const namespace = placeIn(stack, name, { kubeconfigPath: kubeconfig });
      tool(namespace, 'many', many);
      tool(namespace, 'wide', [configMap('wide', awkward)]);
      tool(namespace, 'warned', [warned]);
    });
    const { output } = await project.mustApply();
    const made = await api.list(`/api/v1/namespaces/${name}/configmaps?labelSelector=!cdktf-kube-install/installation`);
    const uids = new Set(made.map(({ metadata }) => metadata.uid));
    const entries = (await records(name)).flatMap(({ data }) =>
      data.entries
        .split('\n')
        .filter(Boolean)
        .map((it: string) => it.split('\t')),
    );
    await project.mustDestroy();
    return {
      calls: starts('many').length,
      outcome: {
        data: Object.fromEntries(made.map(({ metadata, data }) => [metadata.name, data])),
        entries: entries.map(([origin, uid, , , object]) => `${origin} ${object} ${uids.has(uid)}`).sort(),
        isWarned: output.includes('warning: v1 Endpoints is deprecated'),
        left: (await api.list(`/api/v1/namespaces/${name}/configmaps`)).map(({ metadata }) => metadata.name),
      },
    };
  };

  const [quick, plain] = await Promise.all([play({}), play({ KUBE_INSTALL_NO_PROXY: '1' })]);

  expect(quick.outcome).toEqual(plain.outcome);
  expect(quick.outcome).toMatchObject({ data: { wide: awkward }, isWarned: true, left: ['kube-root-ca.crt'] });
  expect(quick.outcome.entries).toContain('created many-29 true');
  expect(plain.calls).toBeGreaterThan(30);
  expect(quick.calls).toBeLessThan(plain.calls);
});

describeEach(SHELLS, (shell) => {
  clusterTest('an install and its destroy start kubectl for nothing but the line', async () => {
    const name = await createNamespace('line-shell');
    const awk = AWKS[SHELLS.indexOf(shell) % AWKS.length];
    const PATH = noBusybox ? process.env.PATH : barePath({ shell, awk: awk.path && awk, extra: ['curl', 'cksum'] });
    const { project, starts } = notingStarts({ PATH });
    // A destroy lists the whole cluster's records, and leaves more than 50 to kubectl. Other tests' must not count.
    const ownOnly = (path: string) => path.replace(/^\/api\/v1\/configmaps/, `/api/v1/namespaces/${name}/configmaps`);
    const { kubeconfig: kubeconfigPath } = await gateway('/k8s', async () => undefined, ownOnly);
    project.synth((stack) => tool(placeIn(stack, name, { kubeconfigPath }), 'web', [configMap('a'), configMap('b')]));

    await project.mustApply();
    await project.mustDestroy();

    expect(starts('web').map((it) => it.split(' ')[1])).toEqual(['proxy', 'proxy']);
    expect([await records(name), project.leftovers(), readdirSync(project.tmp)]).toEqual([[], [], []]);
  });
});

clusterTest(
  'a release is recorded as Helm stored it, and Helm is asked only if that is not what it rendered',
  async () => {
    const name = await createNamespace('line-stored');
    const { project, starts } = notingStarts({}, 'helm');
    const decoy = { a: 1, manifest: 'kind: Decoy', version: 1 };
    const templates = (id: string) => [
      configMap(id, { text: '<Zoë> & "\\n"' }),
      hook('post-install', configMap(`hook-{{ .Release.Name }}`)),
    ];
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      release(namespace, 'steady', { chart: chartOf('steady', templates('steady')), values: { decoy } });
      release(namespace, 'random', { chart: chartOf('random', templates('random-{{ randNumeric 12 }}')) });
    });

    await project.mustApply();

    const made = (await api.list(`/api/v1/namespaces/${name}/configmaps`)).filter(({ data }) => data?.text);
    const entries = (await records(name)).map(({ data }) => data.entries).join('');
    expect(made.map(({ metadata }) => entries.includes(`created\t${metadata.uid}\t`))).toEqual([true, true]);
    const asked = (step: string) => starts(step).filter((it) => it.includes('get manifest')).length;
    expect([asked('steady'), asked('random')]).toEqual([0, 1]);
  },
);

// Without one, a server whose etcd sends no progress notices waits 3 s for its cache, and then refuses.
clusterTest("every watch names a version, and only a first install starts from the server's cache", async () => {
  const name = await createNamespace('line-watch');
  const versions: (string | null)[] = [];
  const { kubeconfig } = await gateway('/k8s', async (_method, path, query) => {
    const parameters = new URLSearchParams(query);
    if (path.endsWith('/pods') && parameters.has('watch')) versions.push(parameters.get('resourceVersion'));
  });
  const project = new Project();
  const watchesOf = async (hold: string) => {
    const web = deployment('web', { pod: { schedulingGates: [{ name: hold }] } });
    project.synth((stack) => tool(placeIn(stack, name, { kubeconfigPath: kubeconfig }), 'web', [web]));
    versions.length = 0;
    const run = project.start('apply');
    await eventually(() => expect(versions).not.toEqual([]));
    await eventually(async () => {
      const pods = await api.list(`/api/v1/namespaces/${name}/pods`);
      const held = pods.find(({ spec }) => spec.schedulingGates?.[0]?.name === hold)!;
      await api.patch(`/api/v1/namespaces/${name}/pods/${held.metadata.name}`, { spec: { schedulingGates: null } });
    });
    expect((await run.done).code).toBe(0);
    return versions[0];
  };

  expect(await watchesOf('test/first')).toBe('0');
  expect(await watchesOf('test/second')).toMatch(/^[1-9]\d*$/);
});
