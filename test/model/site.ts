/** One history's share of the sandbox: its objects under names of their own, as an administrator sees them. */
import { api, configMap, crd, createNamespace, eventually, KubeObject, records, volumeClaim } from '../support';
import { Snapshot } from './model';
import { IDS, THINGS } from './things';

const VALUE = 'model.test/value';

export class Site {
  static async create(): Promise<Site> {
    return new Site(await createNamespace('model'));
  }

  /** `home` holds the inventory, the releases, and each object that is in no Namespace of the history. */
  private constructor(readonly home: string) {}

  /** An object as a source has it. Without a value it has no field that differs from ours, so nothing conflicts. */
  manifest(id: string, value?: number): KubeObject {
    const object = this.bare(id);
    const { within } = THINGS[id];
    if (within && THINGS[within].kind === 'Namespace') object.metadata.namespace = this.bare(within).metadata.name;
    if (value !== undefined) object.metadata.annotations = { [VALUE]: `${value}` };
    return object;
  }

  /** Creates an object as someone else, and resolves to its UID. A new CRD takes a moment to be served. */
  async plant(id: string): Promise<string> {
    const { uid } = (await eventually(() => api.create(this.placed(id)))).metadata;
    if (THINGS[id].kind === 'CRD')
      await eventually(() => api.list(`/apis/${this.groupOf(id)}/v1/namespaces/${this.home}/items`));
    return uid;
  }

  /** Gives an object the label and annotations by which Helm knows its own. */
  async labelForHelm(id: string, release: string): Promise<void> {
    const annotations = { 'meta.helm.sh/release-name': release, 'meta.helm.sh/release-namespace': this.home };
    await api.patch(this.placed(id), { metadata: { labels: { 'app.kubernetes.io/managed-by': 'Helm' }, annotations } });
  }

  /** What exists, once every deletion that has begun is over. */
  async snapshot(): Promise<Snapshot> {
    const objects = await eventually(() => this.objects(), { timeout: 240_000 });
    const secrets = await api.list(`/api/v1/namespaces/${this.home}/secrets?labelSelector=owner%3Dhelm`);
    const revisions = secrets.map(({ metadata }) => metadata.labels).sort((a, b) => a.version - b.version);
    return {
      objects,
      releases: new Map(revisions.map(({ name, status }) => [name, status])),
      records: (await records(this.home)).map(({ metadata }) => metadata.name),
    };
  }

  async clear(): Promise<void> {
    for (const id of IDS.filter((it) => this.isClusterScoped(it))) await api.delete(this.placed(id));
    await api.delete(`/api/v1/namespaces/${this.home}`);
  }

  private async objects(): Promise<Snapshot['objects']> {
    const found = new Map<string, { uid: string; value?: number }>();
    for (const id of IDS) {
      const { within } = THINGS[id];
      const live = within && !found.has(within) ? undefined : await api.get(this.placed(id));
      if (!live) continue;
      const { uid, annotations, deletionTimestamp } = live.metadata;
      if (deletionTimestamp) throw new Error(`${id} is still being deleted`);
      found.set(id, { uid, value: annotations?.[VALUE] && Number(annotations[VALUE]) });
    }
    return found;
  }

  private placed(id: string): KubeObject {
    const object = this.manifest(id);
    if (!this.isClusterScoped(id)) object.metadata.namespace ??= this.home;
    return object;
  }

  private isClusterScoped(id: string): boolean {
    return ['Namespace', 'CRD'].includes(THINGS[id].kind);
  }

  private groupOf(crdId: string): string {
    return `${crdId}.${this.home}.test`;
  }

  private bare(name: string): KubeObject {
    const { kind, within } = THINGS[name];
    switch (kind) {
      case 'ConfigMap':
        return configMap(name);
      case 'PersistentVolumeClaim':
        return volumeClaim(name);
      case 'Namespace':
        return { apiVersion: 'v1', kind, metadata: { name: `${this.home}-${name}` } };
      case 'CRD':
        return crd(this.groupOf(name), 'Item');
      case 'Resource':
        return { apiVersion: `${this.groupOf(within!)}/v1`, kind: 'Item', metadata: { name }, spec: { size: 1 } };
      case 'Deployment': {
        const labels = { app: name };
        const template = { metadata: { labels }, spec: { containers: [{ name, image: 'local.test/box:1' }] } };
        const spec = { replicas: 0, selector: { matchLabels: labels }, template };
        return { apiVersion: 'apps/v1', kind, metadata: { name }, spec };
      }
    }
  }
}
