import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readKubeconfig } from '../sandbox/api';
import { installOnce } from '../sandbox/cache';
import { privateEnvironment } from '../sandbox/environment';
import { forcedNode } from '../sandbox/sandbox';
import { toolset } from '../sandbox/toolsets';
import { tempFolder } from '../support/cleanup';

let cache;
beforeEach(() => {
  cache = tempFolder();
  jest.replaceProperty(process, 'env', { KUBE_INSTALL_CACHE: cache, PATH: '' });
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);
});
afterEach(() => jest.restoreAllMocks());

const writing = (text) => (folder) => {
  mkdirSync(folder);
  writeFileSync(join(folder, 'file'), text);
};
const content = (folder) => readFileSync(join(folder, 'file'), 'utf8');

test('an install runs again only when its recipe changes', () => {
  installOnce('tool', 1, writing('first'));
  expect(content(installOnce('tool', 1, writing('second')))).toBe('first');
  expect(content(installOnce('tool', 2, writing('third')))).toBe('third');
});

test('a failed install leaves nothing', () => {
  expect(() => installOnce('tool', 1, (folder) => (writing('half')(folder), JSON.parse('')))).toThrow('JSON');
  expect(readdirSync(join(cache, 'tools'))).toEqual([]);
});

test('of two overlapping installs, the first to finish is kept', () => {
  const overtaken = (folder) => (writing('slow')(folder), installOnce('tool', 1, writing('quick')));
  expect(content(installOnce('tool', 1, overtaken))).toBe('quick');
  expect(readdirSync(join(cache, 'tools'))).toHaveLength(2);
});

test('with no conda client, the error says how to get one', () => {
  expect(() => toolset('base')).toThrow(/none of micromamba, mamba and conda is on PATH.\n {2}help: .*https:/);
});

test('an unknown kind of node is refused', () => {
  process.env.KUBE_INSTALL_NODE = 'fake';
  expect(forcedNode).toThrow('set it to real or simulated');
});

test("the user's cluster settings do not reach a sandbox", () => {
  const own = [
    'HOME',
    'KUBECONFIG',
    'KUBE_CONFIG_PATH',
    'KUBERNETES_SERVICE_HOST',
    'HELM_KUBECONTEXT',
    'TF_VAR_x',
    'https_proxy',
  ];
  for (const name of own) process.env[name] = 'mine';
  const env = privateEnvironment('/state');
  expect(Object.values(env)).not.toContain('mine');
  expect(env).toMatchObject({ HOME: '/state/home', KUBECONFIG: '/state/kubeconfig', KUBE_INSTALL_CACHE: cache });
});

test.each(['current-context: prod\n', '{"current-context": "prod"}'])(
  'the API client refuses the kubeconfig %j',
  (text) => {
    writeFileSync(join(cache, 'config'), text);
    expect(() => readKubeconfig(join(cache, 'config'))).toThrow('is not a sandbox kubeconfig');
  },
);
