import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { createServer, RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { TerraformStack, TerraformVariable } from 'cdktf';
import { INamespace, RemovalPolicy, Source, ToolDeployment, ToolDeploymentProps } from '../../../lib';
import {
  api,
  clusterTest,
  configMap,
  crd,
  createNamespace,
  deployment,
  placeIn,
  Project,
  seconds,
} from '../../support';
import { selfSigned } from '../../support/certificates';
import { listen } from '../../support/listen';
import { folderOf, reportFor } from '../../support/manifests';

const TOKEN = 'Bearer marker-"quince"';
const sha256 = (text: string) => createHash('sha256').update(text).digest('hex');
const configMaps = async (name: string) =>
  (await api.list(`/api/v1/namespaces/${name}/configmaps`))
    .map((it) => it.metadata.name)
    .filter((it) => !it.startsWith('kube-'));

function install(namespace: INamespace, id: string, source: Source, props: Partial<ToolDeploymentProps> = {}) {
  return new ToolDeployment(TerraformStack.of(namespace.cluster), id, {
    namespace,
    source,
    timeout: seconds(200),
    ...props,
  });
}

/** Serves files as the tag v1 of a git repository, over HTTP. */
async function serveGit(files: Parameters<typeof folderOf>[0]): Promise<string> {
  const cwd = folderOf(files);
  const git = (args: string, input?: Buffer) => execFileSync('git', args.split(' '), { cwd, input, stdio: 'pipe' });
  for (const args of ['init', 'add .', '-c user.name=test -c user.email=test@example.test commit -m files', 'tag v1'])
    git(args);
  const server = createServer(async (request, response) => {
    if (!request.url!.endsWith('git-upload-pack')) return void response.writeHead(404).end();
    const body = await buffer(request);
    const asksForRefs = request.method === 'GET';
    response.setHeader('Content-Type', `application/x-git-upload-pack-${asksForRefs ? 'advertisement' : 'result'}`);
    if (asksForRefs) response.write('001e# service=git-upload-pack\n0000');
    response.end(
      git(
        `upload-pack --stateless-rpc ${asksForRefs ? '--advertise-refs ' : ''}.`,
        request.headers['content-encoding'] ? gunzipSync(body) : body,
      ),
    );
  });
  return `http://127.0.0.1:${await listen(server)}/team/fruit.git`;
}

clusterTest('a URL is fetched at apply, checked, and swept like any other source', async () => {
  const [name, other, certificate] = [
    await createNamespace('url'),
    await createNamespace('url'),
    selfSigned('IP:127.0.0.1'),
  ];
  const elsewhere = {
    ...configMap('elsewhere'),
    metadata: { name: 'elsewhere', namespace: other, uid: 'exported', resourceVersion: '1' },
  };
  const priority = { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name }, value: 1 };
  const crate = `apiVersion: ${name}.test/v1\nkind: Crate\nmetadata: {name: first}\nspec: {ripe: yes, text: "\${a} 🍐\\t<"}`;
  const bundle =
    `\ufeff# fruit\n---\n${[crate, ...[crd(`${name}.test`, 'Crate'), configMap('here'), elsewhere, priority].map((it) => JSON.stringify(it))].join('\n---\n')}\n`.replace(
      /\n/g,
      '\r\n',
    );
  const bodies: Record<string, string> = {
    '/bundle.yaml': bundle,
    '/small.json': JSON.stringify(configMap('small')),
    '/swapped.json': JSON.stringify(configMap('swapped')),
    '/broken.yaml': 'apiVersion: v1\nstringData: {password: marker-in-file}\n',
    '/folded.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: folded}\ndata: {a: "b\\Nc"}\n',
    '/empty.yaml': '# nothing\n',
  };
  const requests: string[] = [];
  const serve: RequestListener = ({ url, headers }, response) => {
    const path = url!.replace(/\?.*/, '');
    requests.push(path);
    if (path === '/latest') response.writeHead(302, { Location: '/bundle.yaml' }).end();
    else if (path === '/bundle.yaml' && headers.authorization !== TOKEN) response.writeHead(401).end();
    else if (path === '/small.json' && requests.indexOf(path) === requests.length - 1) response.writeHead(503).end();
    else response.writeHead(bodies[path] ? 200 : 404).end(bodies[path]);
  };
  const [plain, tls] = [
    `http://127.0.0.1:${await listen(createServer(serve))}`,
    `https://127.0.0.1:${await listen(createTlsServer(certificate, serve))}`,
  ];
  const project = new Project();
  project.synth((stack) => {
    const namespace = placeIn(stack, name);
    const options = {
      sha256: sha256(bundle).toUpperCase(),
      headers: { Authorization: TOKEN },
      caCertificate: certificate.cert,
    };
    install(namespace, 'bundle', Source.url(`${tls}/latest`, options), { removalPolicy: RemovalPolicy.DESTROY });
    install(namespace, 'flaky', Source.url(`${plain}/small.json?key=marker-in-query`));
    install(namespace, 'swapped', Source.url(`${plain}/swapped.json`, { sha256: sha256('') }));
    install(namespace, 'untrusted', Source.url(`${tls}/small.json`));
    for (const id of ['absent', 'broken', 'empty', 'folded']) install(namespace, id, Source.url(`${plain}/${id}.yaml`));
  });
  expect((await project.plan()).code).toBe(2);
  expect(requests).toEqual([]);

  const { output } = await project.apply();
  expect([await configMaps(name), await configMaps(other)]).toEqual([['here', 'small'], ['elsewhere']]);
  expect((await api.get(`/apis/${name}.test/v1/namespaces/${name}/crates/first`)).spec).toEqual({
    ripe: true,
    text: '${a} 🍐\t<',
  });
  expect(await api.get(priority)).toMatchObject({ value: 1 });
  expect(output).toContain(`${plain}/small.json is not pinned; its sha256 is ${sha256(bodies['/small.json'])}`);
  expect(reportFor(output, 'swapped')).toContain(
    `its sha256 is ${sha256(bodies['/swapped.json'])}, not ${sha256('')}; nothing was applied`,
  );
  expect(reportFor(output, 'untrusted')).toContain("give the server's CA in caCertificate");
  expect(reportFor(output, 'absent')).toContain('the server answered 404');
  expect(reportFor(output, 'broken')).toContain("Object 'Kind' is missing");
  expect(reportFor(output, 'empty')).toContain('it has no objects');
  expect(reportFor(output, 'folded')).toContain(`ConfigMap ${name}/folded has the character U+0085`);
  expect(output).not.toContain('marker-');

  project.synth((stack) => {
    const text = new TerraformVariable(stack, 'text', { type: 'string' }).stringValue;
    install(placeIn(stack, name), 'flaky', Source.yaml(text));
  });
  await project.mustApply({ vars: { text: 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: late}\n' } });
  expect([await configMaps(name), await configMaps(other)]).toEqual([['late'], []]);
  expect(await api.get(priority)).toBeUndefined();
});

clusterTest('a kustomization is built at apply, from a folder or from git, with its images replaced', async () => {
  const name = await createNamespace('kustomize');
  const base = {
    'base/kustomization.yaml': 'resources: [web.json]\n',
    'base/web.json': deployment('web', { image: 'example.test/press:0', replicas: 0 }),
  };
  const overlay =
    'namePrefix: dev-\nresources: [../base]\nconfigMapGenerator: [{name: boot, files: [boot.sh], options: {disableNameSuffixHash: true}}]\n';
  const local = folderOf({
    ...base,
    'dev/kustomization.yaml': overlay,
    'dev/boot.sh': 'echo ${FRUIT:-pear}\n',
    'bad/kustomization.yaml': 'resorces: []\n',
  });
  const repository = await serveGit(base);
  const project = new Project();
  project.synth((stack) => {
    const namespace = placeIn(stack, name);
    const newTag = new TerraformVariable(stack, 'tag', { type: 'string', default: '1.10' }).stringValue;
    install(
      namespace,
      'local',
      Source.kustomize(join(local, 'dev'), { images: [{ name: 'example.test/press', newTag }] }),
    );
    install(
      namespace,
      'git',
      Source.kustomize(`${repository}//base?ref=v1`, {
        images: [{ name: 'example.test/press', newName: 'local.test/box', newTag: '2' }],
      }),
    );
    install(
      namespace,
      'misspelt',
      Source.kustomize(join(local, 'base'), { images: [{ name: 'example.test/pres', newTag: '0' }] }),
    );
    install(namespace, 'bad', Source.kustomize(join(local, 'bad')));
    install(namespace, 'untagged', Source.kustomize(`${repository}//base?ref=v2`));
  });
  const { output } = await project.apply();
  const deployments = await api.list(`/apis/apps/v1/namespaces/${name}/deployments`);
  expect(deployments.map(({ metadata, spec }) => `${metadata.name} ${spec.template.spec.containers[0].image}`)).toEqual(
    ['dev-web example.test/press:1.10', 'web local.test/box:2'],
  );
  expect((await api.get(`/api/v1/namespaces/${name}/configmaps/dev-boot`)).data).toEqual({
    'boot.sh': 'echo ${FRUIT:-pear}\n',
  });
  expect(reportFor(output, 'misspelt')).toContain('no container has the image example.test/pres\n');
  expect(reportFor(output, 'bad')).toContain('unknown field "resorces"');
  expect(reportFor(output, 'untagged')).toContain("couldn't find remote ref v2");
  expect(project.leftovers()).toEqual([]);
});
