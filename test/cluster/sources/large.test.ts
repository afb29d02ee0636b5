import { createHash } from 'node:crypto';
import { Source, ToolDeployment } from '../../../lib';
import {
  api,
  barePath,
  clusterTest,
  configMap,
  createNamespace,
  noBusybox,
  noCluster,
  noSharedCrds,
  placeIn,
  Project,
  sharedCrds,
  testUnless,
  tool,
} from '../../support';
import { fileOf, reportFor } from '../../support/manifests';

/** Text that does not compress, with characters that JSON escapes. */
const noise = (seed: string, size: number) =>
  createHash('shake256', { outputLength: size })
    .update(seed)
    .digest('base64')
    .slice(0, size)
    .replace(/\+/g, '"')
    .replace(/\//g, '\\');

clusterTest(
  'an object too large for a command line or an annotation is applied and edited; one too large for the server is named',
  async () => {
    const name = await createNamespace('large');
    const project = new Project();
    const read = async () => (await api.get(`/api/v1/namespaces/${name}/configmaps/atlas`)).data.map;
    project.synth((stack) =>
      tool(placeIn(stack, name), 'atlas', [configMap('atlas', { map: noise('first', 300 * 1024) })]),
    );
    await project.mustApply();
    expect(await read()).toBe(noise('first', 300 * 1024));

    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      tool(namespace, 'atlas', [configMap('atlas', { map: noise('second', 300 * 1024) })]);
      tool(namespace, 'globe', [configMap('small'), configMap('globe', { map: noise('third', 1100 * 1024) })]);
    });
    const { output } = await project.apply();
    expect(await read()).toBe(noise('second', 300 * 1024));
    expect(reportFor(output, 'globe')).toMatch(/applying ConfigMap \S+\/globe\n +cause: +it is 11\d{5} bytes/);
  },
);

testUnless(noCluster ?? noBusybox, 'a bundle of 20 MB installs with busybox', async () => {
  const name = await createNamespace('bundle');
  const pages = Array.from(
    { length: 40 },
    (_, page) => `${noise(`page ${page}`, 500_000).replace(/.{100}/g, '$&\n')}end`,
  );
  const documents = pages.map(
    (page, n) =>
      `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: page-${n}}\ndata:\n  text: |-\n${page.replace(/^/gm, '    ')}\n`,
  );
  const project = new Project({ path: barePath() });
  project.synth(
    (stack) =>
      new ToolDeployment(stack, 'bundle', {
        namespace: placeIn(stack, name),
        source: Source.yamlFile(fileOf(documents.join('---\n'))),
      }),
  );
  await project.mustApply();
  for (const [n, page] of pages.entries())
    expect((await api.get(`/api/v1/namespaces/${name}/configmaps/page-${n}`)).data.text === page).toBe(true);
});

testUnless(noCluster ?? noBusybox ?? noSharedCrds, "Argo CD's CRD of 2 MB installs with busybox", async () => {
  const name = await createNamespace('crd');
  const expected = sharedCrds().read('argocd-argocds.yaml');
  const project = new Project({ path: barePath() });
  project.synth(
    (stack) =>
      new ToolDeployment(stack, 'crd', {
        namespace: placeIn(stack, name),
        source: Source.yamlFile(sharedCrds().path('argocd-argocds.yaml')),
      }),
  );
  await project.mustApply();
  const { spec } = await api.get(expected);
  await api.delete(expected);
  expect(spec.versions).toEqual(expected.spec.versions);
});
