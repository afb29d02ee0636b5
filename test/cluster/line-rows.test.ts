/** What kube/answers.awk makes of the server's JSON must be what kubectl makes of it with kube/objects.tmpl. */
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { RUNTIME_SOURCE } from '../../lib/step/runtime';
import { api, AWKS, clusterTest, configMap, createNamespace, deployment, describeEach, kubectl } from '../support';
import { tempFolder } from '../support';
import { awkEnvironment, programOptions } from '../support/awk';

const TEMPLATE = `go-template-file=${join(RUNTIME_SOURCE, 'kube/objects.tmpl')}`;

const withMetadata = (object: any, metadata: object) => ({ ...object, metadata: { ...object.metadata, ...metadata } });

const { spec } = deployment('db', { replicas: 0 });
const claim = (name: string) => ({
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
});

const OBJECTS = [
  withMetadata(configMap('released'), {
    annotations: { 'meta.helm.sh/release-name': 'a.b', 'meta.helm.sh/release-namespace': 'c' },
  }),
  withMetadata(configMap('half-marked'), { annotations: { 'meta.helm.sh/release-name': 'a' } }),
  withMetadata(configMap('leaving'), { finalizers: ['test.example/hold'] }),
  withMetadata(configMap('record', { format: '1', name: 'Zoë <&> "a" \\n 😀', entries: 'a\tb\nc\td\n' }), {
    labels: { 'cdktf-kube-install/installation': 'line-rows' },
  }),
  { apiVersion: 'v1', kind: 'Service', metadata: { name: 'web' }, spec: { clusterIP: 'None' } },
  {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: { name: 'db' },
    spec: { ...spec, volumeClaimTemplates: [claim('data'), claim('logs')] },
  },
];

describeEach(AWKS, ({ command: [awk, ...args] }) => {
  function rowsOf(about: string, answer: object) {
    const input = `${JSON.stringify(answer)}\nstatus 200 ${about}\n`;
    const all = [...args, ...programOptions('kube/answers'), 'verb=read', '-'];
    const { status, stdout } = spawnSync(awk, all, { env: awkEnvironment(tempFolder('rows')), input });
    return status === 3 ? 'left to kubectl' : stdout.toString();
  }

  clusterTest('lists and single objects give the same rows', async () => {
    const name = await createNamespace('line-rows');
    const inside = (...words: string[]) => kubectl(['--namespace', name, ...words]);
    const input = OBJECTS.map((it) => JSON.stringify(it)).join('\n');
    await kubectl(['--namespace', name, 'apply', '--server-side', '-f', '-'], { input });
    await inside('label', 'configmap', 'released', 'edited=yes');
    await inside('delete', 'configmap', 'leaving', '--wait=false');
    await inside('wait', 'statefulset/db', '--for=jsonpath={.status.observedGeneration}=1');
    await inside('wait', 'configmap/kube-root-ca.crt', '--for=create');

    for (const [about, path] of [
      ['v1 ConfigMap', `/api/v1/namespaces/${name}/configmaps`],
      ['v1 Service', `/api/v1/namespaces/${name}/services/web`],
      ['apps/v1 StatefulSet', `/apis/apps/v1/namespaces/${name}/statefulsets/db`],
      ['v1 Namespace', `/api/v1/namespaces/${name}`],
    ]) {
      const expected = await inside('get', path.replace(/.*\/v1\/(namespaces\/[^/]+\/)?/, ''), '-o', TEMPLATE);
      expect(expected).toMatch(/^object\t/);
      expect(rowsOf(about, await api.get(path))).toBe(expected);
    }
    await inside('patch', 'configmap', 'leaving', '--type=merge', '--patch={"metadata":{"finalizers":null}}');
    await inside('delete', 'configmap', 'record');
  });

  test.each([
    ['a Secret, whose row has its keys', 'v1 Secret', {}],
    ['a manager that the template would encode', 'v1 Pod', { managedFields: [{ manager: 'a b' }] }],
    ['a record without its data', 'v1 ConfigMap', { labels: { 'cdktf-kube-install/installation': 'i' } }],
    ['a list that goes on', 'v1 ConfigMap', { continue: 'token' }],
  ])('%s is left to kubectl', (_, about, metadata) => {
    const answer = { kind: 'Any', metadata: { name: 'a', uid: 'u' } };
    expect(rowsOf('v1 Pod', answer)).toMatch(/^object\tv1\tPod\t-\ta\tu\t/);
    expect(rowsOf(about, withMetadata(answer, metadata))).toBe('left to kubectl');
  });
});
