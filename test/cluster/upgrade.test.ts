import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TerraformStack } from 'cdktf';
import * as current from '../../lib';
import { defineStack, isRecord, namespacesOf, objectsAround, prepare } from '../fixtures/release/stack';
import { restore, STORED_HOME } from '../fixtures/release/stored';
import {
  api,
  clusterTest,
  configMap,
  eventually,
  KubeObject,
  noCluster,
  noSshd,
  onCleanUp,
  Project,
  reportOf,
  Sshd,
  testUnless,
  uniqueName,
} from '../support';
import { LONG } from '../support/operators';
import { Library, noRelease, releasedLibrary } from '../support/release';

const isRevision = (object: KubeObject): boolean => object.type === 'helm.sh/release.v1';
const isPatchNotes = (object: KubeObject): boolean => object.kind === 'Secret' && !isRevision(object);
const isBookkeeping = (object: KubeObject): boolean => isRecord(object) || isRevision(object) || isPatchNotes(object);

/** What the tests see of one stack, in the cluster and in its project. */
class Scene {
  readonly project = new Project();

  constructor(readonly home: string) {}

  /** An object's name in the expectations, such as "ConfigMap kept/marked". A pod goes by its workload's name. */
  private titleOf({ kind, metadata }: KubeObject): string {
    const short = (name: string): string => (name === this.home ? 'home' : name.slice(this.home.length + 1));
    if (kind === 'Namespace') return `Namespace ${short(metadata.name)}`;
    return `${kind} ${short(metadata.namespace)}/${kind === 'Pod' ? metadata.labels.app : metadata.name}`;
  }

  /** Each object's UID, and each pod's restarts, as sorted lines. */
  async identities(wanted = (object: KubeObject) => !isBookkeeping(object)): Promise<string[]> {
    const restarts = (object: KubeObject): string => object.status?.containerStatuses?.[0].restartCount ?? '-';
    const objects = (await objectsAround(this.home)).filter(wanted);
    return objects.map((object) => `${this.titleOf(object)} ${object.metadata.uid} ${restarts(object)}`).sort();
  }

  /** What changes with every write to an object, other than a controller's to its status. */
  async versions(): Promise<string[]> {
    const versionOf = ({ kind, metadata }: KubeObject): string =>
      ['ConfigMap', 'Secret'].includes(kind) ? metadata.resourceVersion : metadata.generation;
    const objects = await objectsAround(this.home);
    return objects.map((object) => `${this.titleOf(object)} ${object.metadata.uid} ${versionOf(object)}`).sort();
  }

  async releases(): Promise<string[]> {
    const revisions = (await objectsAround(this.home)).filter(isRevision).map(({ metadata }) => metadata.labels);
    return revisions.map(({ name, version, status }) => `${name} ${version} ${status}`).sort();
  }

  /** The format of each record that has entries, by its construct's name. */
  async formats(): Promise<Record<string, string>> {
    const records = (await objectsAround(this.home)).filter(isRecord).filter(({ data }) => data.entries);
    return Object.fromEntries(records.map(({ data }) => [data.name, data.format]));
  }

  async dataOf(name: string): Promise<unknown> {
    return (await api.get(`/api/v1/namespaces/${this.home}/configmaps/${name}`)).data;
  }

  scriptLog(): string {
    const file = join(this.project.dir, 'script.log');
    return existsSync(file) ? readFileSync(file, 'utf8') : '';
  }

  userData(): string[] {
    return JSON.parse(readFileSync(this.project.stateFile, 'utf8')).outputs.user_data.value;
  }
}

const titleIn = (identity: string): string => identity.split(' ', 2).join(' ');
const only = (identities: string[], titles: string[]): string[] =>
  identities.filter((it) => titles.includes(titleIn(it)));
const without = (identities: string[], titles: string[]): string[] =>
  identities.filter((it) => !titles.includes(titleIn(it)));

const PODS = ['Pod home/cider-operator', 'Pod home/renamed', 'Pod home/web'];
const SWEPT = ['brief', 'dropped', 'shrinking-extra', 'web-extra'].map((name) => `ConfigMap home/${name}`);
const LEFT_BY_DESTROY = [
  ...['adopted', 'adopted-briefly', 'foreign', 'patched', 'patched-briefly'].map((name) => `ConfigMap home/${name}`),
  'ConfigMap kept/marked',
  'Namespace home',
  'Namespace kept',
];

/** Applies the unchanged stack with the working tree. Resolves to the identities, which are the same before and after. */
async function expectQuietUpgrade(scene: Scene): Promise<string[]> {
  const look = async () => ({
    objects: await scene.identities(),
    revisions: await scene.identities(isRevision),
    scriptLog: scene.scriptLog(),
    userData: scene.userData(),
  });
  await eventually(async () => {
    const running = await scene.identities(({ kind, status }) => kind === 'Pod' && status.phase === 'Running');
    expect(running.map(titleIn)).toEqual(PODS);
  });
  const before = await look();
  expect(before.objects.map(titleIn)).toEqual(
    expect.arrayContaining([...SWEPT, ...LEFT_BY_DESTROY, 'PersistentVolumeClaim home/shrinking']),
  );
  expect(before.revisions).toHaveLength(5);

  await scene.project.mustApply();

  expect(await look()).toEqual(before);
  expect(await scene.dataOf('patched')).toEqual({ owner: 'us', added: 'yes' });
  expect(await scene.project.plan()).toMatchObject({ code: 0 });
  return before.objects;
}

async function expectExactDestroy(scene: Scene, before: string[]): Promise<void> {
  const log = scene.scriptLog();
  const { output } = await scene.project.mustDestroy();

  // Pods follow their workloads in the background.
  await eventually(async () => expect(await scene.identities(({ kind }) => kind === 'Pod')).toEqual([]));
  expect(await scene.identities(() => true)).toEqual(only(before, LEFT_BY_DESTROY));
  expect(output).toContain(`Namespace ${scene.home}-kept stays`);
  for (const name of ['patched', 'patched-briefly']) expect(await scene.dataOf(name)).toEqual({ owner: 'them' });
  expect(scene.scriptLog()).toBe(`${log}undone for Zoë\n`);
}

testUnless(
  noCluster ?? noRelease ?? noSshd,
  'a stack that the release applied refuses its saved plan, upgrades without a change, and is destroyed exactly',
  async () => {
    const scene = new Scene(uniqueName('upgrade'));
    const { project, home } = scene;
    for (const name of namespacesOf(home).slice(1)) onCleanUp(() => api.delete(`/api/v1/namespaces/${name}`));
    const [box] = await Promise.all([Sshd.start(), prepare(home)]);
    const define = (lib: Library, stack: TerraformStack, late: boolean): void => {
      const { manifests } = defineStack(lib, stack, home);
      if (late) manifests('late', [configMap('late')]);
      const host = new lib.Host(stack, 'box', {
        address: '127.0.0.1',
        port: box.port,
        user: box.user,
        privateKey: box.key.text,
        hostKey: lib.HostKey.pinned(box.hostKey.publicKey),
      });
      new lib.HostScript(stack, 'remote', {
        host,
        script: 'echo "ran with $TOKEN" >>~/log',
        destroyScript: 'echo "undone with $TOKEN" >>~/log',
        secrets: { TOKEN: 'a token' },
      });
    };
    const synth = (lib: Library, late = false) => project.synth((stack) => define(lib, stack, late));

    synth(releasedLibrary());
    await project.mustApply();
    expect([scene.scriptLog(), box.read('log')]).toEqual(['ran for Zoë\n', 'ran with a token\n']);

    const savedPlan = join(project.dir, 'saved.plan');
    synth(releasedLibrary(), true);
    expect(await project.plan({ args: [`-out=${savedPlan}`] })).toMatchObject({ code: 2 });
    const versions = await scene.versions();
    synth(current, true);
    const refused = await project.apply({ args: [savedPlan] });
    expect(refused).toMatchObject({ code: 1 });
    expect(reportOf(refused.output)).toContain('plan again');
    expect(await scene.versions()).toEqual(versions);

    synth(current);
    const before = await expectQuietUpgrade(scene);
    await expectExactDestroy(scene, before);
    expect(box.read('log')).toBe('ran with a token\nundone with a token\n');
  },
  LONG,
);

clusterTest(
  'a stored state and inventory of the release upgrade without a change, and edits and destroy remove exactly what is ours',
  async () => {
    const scene = new Scene(STORED_HOME);
    const { project, home } = scene;
    await restore(project);

    project.synth((stack) => defineStack(current, stack, home));
    const before = await expectQuietUpgrade(scene);
    // No step ran again, so what follows starts from the release's own records.
    expect(new Set(Object.values(await scene.formats()))).toEqual(new Set(['1']));

    project.synth((stack) => defineStack(current, stack, home, true));
    const { output } = await project.mustApply();

    expect(await scene.identities()).toEqual(without(before, SWEPT));
    expect(output).toContain(`left PersistentVolumeClaim ${home}/shrinking`);
    expect(await scene.releases()).toEqual([
      'keeping 1 deployed',
      'new-name 1 deployed',
      'shrinking 1 superseded',
      'shrinking 2 deployed',
      'store 1 deployed',
    ]);
    expect(await scene.dataOf('patched-briefly')).toEqual({ owner: 'them' });
    expect(await scene.dataOf('patched')).toEqual({ owner: 'us', added: 'yes' });

    await expectExactDestroy(scene, before);
    expect(scene.scriptLog()).toBe('undone for Zoë\n');
  },
  LONG,
);
