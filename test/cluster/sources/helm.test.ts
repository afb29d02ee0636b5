import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformStack, TerraformVariable } from 'cdktf';
import { RemovalPolicy, Source } from '../../../lib';
import {
  api,
  clusterTest,
  configMap,
  containerTest,
  crd,
  createNamespace,
  deployment,
  eventually,
  job,
  placeIn,
  Project,
  seconds,
  tempFolder,
  tool,
  uidOf,
  uniqueName,
} from '../../support';
import { selfSigned } from '../../support/certificates';
import { archiveOf, chartOf, Helm, history, hook, release, serveChart } from '../../support/charts';
import { fileOf, reportFor } from '../../support/manifests';

const PASSWORD = 'marker-"quince"-7731';
const MARKER = /marker-|bWFya2Vy/;
const AWKWARD = '${FRUIT:-pear} %{x} {{ .No }} "a" \'b\' \\n, e\u0301 🍐\u2028\ufeff\n\t';
const SHOWS_VALUES =
  'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .Release.Name }}}\ndata: {values: {{ toJson .Values | b64enc | quote }}}\n';
const CLAIM = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name: 'apples' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
};

const secret = (stack: TerraformStack) =>
  new TerraformVariable(stack, 'password', { type: 'string', sensitive: true }).stringValue;
const names = async (path: string) => (await api.list(path)).map((object) => object.metadata.name);
const configMaps = async (name: string) =>
  (await names(`/api/v1/namespaces/${name}/configmaps`)).filter((it) => !it.startsWith('kube-'));

async function valuesOf(namespace: string, name: string) {
  return JSON.parse(
    Buffer.from((await api.get(`/api/v1/namespaces/${namespace}/configmaps/${name}`)).data.values, 'base64').toString(),
  );
}

describe.each([3, 4])('Helm %d', (major) => {
  clusterTest('installs from a folder, a repository and a registry, with values exact and secrets unseen', async () => {
    const [name, helm, certificate] = [await createNamespace('helm'), new Helm(major), selfSigned('IP:127.0.0.1')];
    const chart = chartOf('cellar', [SHOWS_VALUES], {
      'values.yaml': 'stock: 1\nfrom: chart\n',
      'templates/NOTES.txt': 'password: {{ toJson .Values }}',
    });
    const [plain, tls] = [
      await serveChart('cellar', chart, `me:${PASSWORD}`),
      await serveChart('cellar', chart, `me:${PASSWORD}`, certificate),
    ];
    const project = new Project({ path: helm.path, env: { HELM_KUBECONTEXT: 'another', HELM_DEBUG: 'true' } });
    project.synth((stack) => {
      const [namespace, password] = [placeIn(stack, name), secret(stack)];
      const login = { username: 'me', password };
      const count = new TerraformVariable(stack, 'size', { type: 'number', default: 3 }).numberValue;
      release(namespace, 'local', {
        chart,
        valueFiles: [
          fileOf('from: first\nfile: 1\n'),
          fileOf(Buffer.from('\ufefffile: 2\r\ndb: {host: h}\r\n', 'utf16le')),
        ],
        values: {
          from: 'values',
          text: `${AWKWARD}\x7f\x85`,
          count,
          version: '1.10',
          list: [true, 'no'],
          stock: null,
          db: { password: 'overridden' },
        },
        secretValues: { db: { password } },
      });
      release(namespace, 'repository', {
        chart: 'cellar',
        repository: `https://${tls}`,
        version: '1.0.0',
        login,
        caCertificate: certificate.cert,
      });
      release(namespace, 'registry', {
        chart: 'cellar',
        repository: `oci://${plain}/charts`,
        version: '1.0.0',
        login,
        plainHttp: true,
      });
      // Helm 3.14 never uses TLS with a registry on loopback.
      release(namespace, 'reference', {
        chart: `oci://${major === 3 ? plain : tls}/charts/cellar`,
        version: '1.0.0',
        login,
        caCertificate: certificate.cert,
        plainHttp: major === 3,
      });
      release(namespace, 'refused', {
        chart: 'cellar',
        repository: `http://${plain}`,
        login: { username: 'you', password },
      });
      release(namespace, 'unknown', { chart: 'cellar', repository: `http://${plain}`, version: '2.0.0', login });
      const leaky = chartOf('leaky', ['{{ fail (printf "%s or %s is too weak" .Values.word (b64enc .Values.word)) }}']);
      release(namespace, 'leaky', { chart: leaky, secretValues: { word: password } });
    });
    const { output } = await project.apply({ vars: { password: PASSWORD } });

    expect(await history(name)).toEqual({
      local: ['deployed'],
      repository: ['deployed'],
      registry: ['deployed'],
      reference: ['deployed'],
    });
    expect(await valuesOf(name, 'local')).toEqual({
      from: 'values',
      file: 2,
      text: `${AWKWARD}\x7f\x85`,
      count: 3,
      version: '1.10',
      list: [true, 'no'],
      db: { host: 'h', password: PASSWORD },
    });
    expect(reportFor(output, 'refused')).toMatch(/401 Unauthorized\n +help: +give a login/);
    expect(reportFor(output, 'unknown')).toMatch(/2\.0\.0.*\n +help: +check chart, repository and version/);
    expect(reportFor(output, 'leaky')).toContain('(leaky/templates/0.yaml:1:3): (secret) or (secret) is too weak');
    expect(output + helm.calls()).not.toMatch(MARKER);
    expect(project.leftovers()).toEqual([]);
  });

  clusterTest('removes only the releases that it created, and none of their data or CRDs', async () => {
    const [name, helm] = [await createNamespace('helm'), new Helm(major)];
    const shows = chartOf('shows', [SHOWS_VALUES]);
    const crate = crd(`${name}.test`, 'Crate');
    const barrel = crd(`${name}.test`, 'Barrel');
    const charts = {
      plain: chartOf('plain', [configMap('dropped'), configMap('moved')]),
      data: chartOf('data', [CLAIM, crate, configMap('beside'), hook('pre-delete', configMap('farewell'))]),
      doomed: chartOf('doomed', [barrel]),
    };
    await helm.run('install', 'foreign', shows, '-n', name, '--set', 'stale=1');
    const project = new Project({ path: helm.path });
    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      release(namespace, 'foreign', { chart: shows });
      release(namespace, 'plain', { chart: charts.plain });
      release(
        namespace,
        'data',
        { chart: charts.data },
        { objectOptions: [{ kind: 'PersistentVolumeClaim', gate: false }] },
      );
      release(namespace, 'doomed', { chart: charts.doomed }, { removalPolicy: RemovalPolicy.DESTROY });
      release(namespace, 'before', { chart: shows, releaseName: 'renamed' });
    });
    await project.mustApply();
    expect(await valuesOf(name, 'foreign')).toEqual({});

    project.synth((stack) => {
      const namespace = placeIn(stack, name);
      release(namespace, 'after', { chart: shows, releaseName: 'renamed' });
      tool(namespace, 'heir', [configMap('moved')]);
    });
    const { output } = await project.mustApply();
    expect(output).toContain(
      `left Helm release ${name}/data: it holds CustomResourceDefinition ${crate.metadata.name}, PersistentVolumeClaim ${name}/apples, so only`,
    );
    expect(Object.keys(await history(name))).toEqual(['data', 'foreign', 'renamed']);
    expect(await configMaps(name)).toEqual(['beside', 'foreign', 'moved', 'renamed']);

    await project.mustDestroy();
    expect(Object.keys(await history(name))).toEqual(['foreign']);
    expect(await configMaps(name)).toEqual(['farewell', 'foreign']);
    expect(await names(`/api/v1/namespaces/${name}/persistentvolumeclaims`)).toEqual([]);
    const crds = await names('/apis/apiextensions.k8s.io/v1/customresourcedefinitions');
    expect(crds.filter((it) => it.includes(name))).toEqual([crate.metadata.name]);
    await api.delete(crate);
  });

  containerTest('explains each way a release fails, and the next apply recovers', async () => {
    const [name, helm] = [await createNamespace('helm'), new Helm(major)];
    const image = '{{ .Values.image }}';
    const charts = {
      failing: chartOf('failing', [
        hook('pre-install', job('migrate', { command: 'echo no such table; exit {{ .Values.code }}' })),
        configMap('failing'),
      ]),
      hanging: chartOf('hanging', [hook('post-install', job('seed', { image })), configMap('hanging')]),
      sick: chartOf('sick', [deployment('{{ .Release.Name }}', { image })]),
      locked: chartOf('locked', [
        hook('post-install', job('slow', { command: 'sleep {{ .Values.pause }}' })),
        configMap('locked'),
      ]),
    };
    await helm.run('install', 'undone', charts.sick, '-n', name, '--set', 'image=local.test/box:1');
    const interrupted = helm.start('install', 'locked', charts.locked, '-n', name, '--set', 'pause=3600');
    await eventually(async () => (await names(`/apis/batch/v1/namespaces/${name}/jobs`)).includes('slow'));
    interrupted.signal('SIGKILL');
    const project = new Project({ path: helm.path });
    const define = (fixed: boolean) =>
      project.synth((stack) => {
        const namespace = placeIn(stack, name);
        const values = fixed
          ? { code: 0, image: 'local.test/box:1', pause: 0 }
          : { code: 7, image: 'local.test/Not-Valid', pause: 0 };
        release(namespace, 'failing', { chart: charts.failing, values });
        release(namespace, 'hanging', { chart: charts.hanging, values });
        release(namespace, 'sick', { chart: charts.sick, values });
        release(
          namespace,
          'locked',
          { chart: charts.locked, values, recoverPending: fixed },
          { grace: seconds(fixed ? 0 : 2) },
        );
        if (!fixed) release(namespace, 'undone', { chart: charts.sick, values, rollbackOnFailure: true });
      });

    define(false);
    const { output } = await project.apply();
    expect(reportFor(output, 'failing')).toMatch(
      /pre-install hook Job migrate\n.*exited with code 7\n[^]*\| no such table\n[^]*Helm then runs the hook anew/,
    );
    expect(reportFor(output, 'hanging')).toMatch(/post-install hook Job seed\n.*local\.test\/Not-Valid/);
    expect(reportFor(output, 'sick')).toMatch(/stage: +Deployment sick.*\n.*local\.test\/Not-Valid/);
    expect(reportFor(output, 'locked')).toMatch(
      /revision 1 is pending-install, and began \d+\w+ ago\n.*delete secret sh\.helm\.release\.v1\.locked\.v1"/,
    );
    expect(reportFor(output, 'undone')).toMatch(/Not-Valid[^]*release undone was rolled back to revision 1/);
    expect(await history(name)).toEqual({
      failing: ['failed'],
      hanging: ['failed'],
      sick: ['deployed'],
      locked: ['pending-install'],
      undone: ['superseded', 'superseded', 'deployed'],
    });
    expect(project.leftovers()).toEqual([]);

    define(true);
    await project.mustApply();
    expect(Object.values(await history(name)).map((statuses) => statuses.at(-1))).toEqual(Array(5).fill('deployed'));
    expect((await api.get(`/apis/batch/v1/namespaces/${name}/jobs/migrate`)).status.succeeded).toBe(1);
    expect(await configMaps(name)).toEqual(['failing', 'hanging', 'locked']);
  });
});

clusterTest("a chart's Namespace stays on destroy only if it holds a claim of someone else's", async () => {
  const [name, shared, own] = [await createNamespace('helm'), uniqueName('shared'), uniqueName('own')];
  const placed = (namespace: string) => ({ ...CLAIM, metadata: { ...CLAIM.metadata, namespace } });
  const namespaces = [shared, own].map((it) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: it } }));
  const project = new Project();
  const chart = chartOf('estate', [...namespaces, placed(own)]);
  project.synth((stack) =>
    release(placeIn(stack, name), 'estate', { chart }, { objectOptions: [{ kind: CLAIM.kind, gate: false }] }),
  );
  await project.mustApply();
  const foreign = await api.create(placed(shared));

  const { output } = await project.mustDestroy();
  expect(output).toContain(
    `Namespace ${shared} stays: it holds PersistentVolumeClaim apples, which this stack did not`,
  );
  expect([await uidOf(placed(shared)), await uidOf(namespaces[1])]).toEqual([foreign.metadata.uid, undefined]);
  expect(await history(name)).toEqual({});
});

clusterTest(
  "a chart's archive installs, skipCrds leaves out its crds, and forceConflicts takes a field back",
  async () => {
    const name = await createNamespace('helm');
    const crate = crd(`${name}.test`, 'Crate');
    const folder = chartOf('cellar', [configMap('stock', { count: '{{ .Values.count }}' })], {
      'crds/crate.yaml': crate,
    });
    const chart = join(tempFolder('archive'), 'cellar-1.0.0.tgz');
    writeFileSync(chart, archiveOf(folder));
    const project = new Project();
    const apply = (count: number, forceConflicts?: boolean) => {
      const source = Source.helm({ chart, skipCrds: true, values: { count }, forceConflicts });
      project.synth((stack) => tool(placeIn(stack, name), 'cellar', [], { source }));
      return project.apply();
    };
    expect((await apply(1)).code).toBe(0);
    expect([await history(name), await uidOf(crate)]).toEqual([{ cellar: ['deployed'] }, undefined]);

    const stock = `/api/v1/namespaces/${name}/configmaps/stock`;
    await api.patch(stock, { data: { count: '7' } });
    expect(reportFor((await apply(2)).output, 'cellar')).toMatch(/conflict[^]*forceConflicts/);
    expect([(await apply(2, true)).code, (await api.get(stock)).data.count]).toEqual([0, '2']);
  },
);
