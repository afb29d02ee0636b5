/** Writes a program with the library's constructs. */
import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import { Fn, TerraformStack, TerraformVariable } from 'cdktf';
import type * as lib from '../../lib';
import { chartOf } from '../support/charts';
import { listen } from '../support/listen';
import { folderOf } from '../support/manifests';
import { Library } from '../support/release';
import { Policy } from './edits';
import { Tool } from './program';
import { Site } from './site';
import { THINGS } from './things';

export interface Draft {
  readonly tools: Tool[];
  /** The keys of tools. */
  readonly failedGates: string[];
  readonly failedDownloads: string[];
  /** The releases that a killed Helm has left locked. */
  readonly pending: string[];
  /** Changes after each apply with a fault: an optional step that has failed runs again only on a change. */
  readonly retry: number;
}

const TIMEOUT = 400;

export class StackWriter {
  static async create(library: Library, site: Site): Promise<StackWriter> {
    const files = new Map<string, string>();
    const server = createServer(({ url }, response) =>
      response.writeHead(files.has(url!) ? 200 : 404).end(files.get(url!)),
    );
    return new StackWriter(library, site, files, `http://127.0.0.1:${await listen(server)}`);
  }

  private constructor(
    private readonly library: Library,
    private readonly site: Site,
    private readonly files: Map<string, string>,
    private readonly origin: string,
  ) {}

  /** The stack takes its credentials from the variable `kubeconfig`. */
  write(stack: TerraformStack, draft: Draft): void {
    const { Cluster, Duration, Gate, NamespaceSetup, ToolDeployment } = this.library;
    const { home } = this.site;
    const cluster = new Cluster(stack, 'cluster', {
      inventoryNamespace: home,
      kubeconfig: new TerraformVariable(stack, 'kubeconfig', { sensitive: true }).stringValue,
      timeout: Duration.seconds(TIMEOUT),
      grace: Duration.seconds(120),
    });
    const namespace = NamespaceSetup.fromName(stack, 'namespace', { cluster, name: home });
    const written = new Map<string, lib.ToolDeployment>();
    const construct = (key: string): lib.ToolDeployment => {
      const tool = draft.tools.find((it) => it.key === key)!;
      // The grace is how long a pending release is waited for, but it also bounds retries.
      const isLocked = tool.source === 'chart' && draft.pending.includes(tool.release);
      const deployment =
        written.get(key) ??
        new ToolDeployment(stack, tool.name, {
          namespace,
          source: this.source(tool, draft.failedDownloads.includes(key)),
          objectOptions: this.objectOptions(tool),
          removalPolicy: this.policy(tool.policy),
          takeOwnership: tool.take || undefined,
          optional: tool.optional,
          rerunOn: tool.optional ? [`${draft.retry}`] : undefined,
          dependsOn: tool.after.map(construct),
          gates: draft.failedGates.includes(key) ? [Gate.command({ script: 'exit 3', failOnExitCodes: [3] })] : [],
          timeout: Duration.seconds(TIMEOUT),
          grace: isLocked ? Duration.seconds(2) : undefined,
        });
      written.set(key, deployment);
      return deployment;
    };
    for (const { key } of draft.tools) construct(key);
  }

  private source(tool: Tool, isMissing: boolean): lib.Source {
    const { Source } = this.library;
    const objects = tool.objects.map(({ id, value }) => this.site.manifest(id, value));
    const text = objects.map((object) => `---\n${JSON.stringify(object)}\n`).join('');
    switch (tool.source) {
      case 'objects':
        return Source.objects(objects);
      case 'token':
        return Source.yaml(Fn.base64decode(Buffer.from(text).toString('base64')));
      case 'url':
        return Source.url(isMissing ? `${this.origin}/missing.yaml` : this.serve(text));
      case 'kustomize':
        return Source.kustomize(folderOf({ 'kustomization.yaml': 'resources: [all.yaml]\n', 'all.yaml': text }));
      case 'chart':
        return Source.helm({
          chart: isMissing ? `${this.origin}/missing.tgz` : this.chart(tool),
          releaseName: tool.release,
          recoverPending: true,
        });
    }
  }

  private chart({ objects }: Tool): string {
    const files = objects.map(({ id, value }) => [
      `${THINGS[id].inCrdsFolder ? 'crds' : 'templates'}/${id}.yaml`,
      this.site.manifest(id, value),
    ]);
    return chartOf('tool', [], Object.fromEntries(files));
  }

  /** New content gets a new URL, as a download runs again only when its props change. */
  private serve(text: string): string {
    const path = `/${createHash('sha256').update(text).digest('hex')}.yaml`;
    this.files.set(path, text);
    return this.origin + path;
  }

  private objectOptions({ objects }: Tool): lib.ObjectOptions[] {
    return objects.flatMap(({ id, policy, take }) => {
      const { kind, metadata } = this.site.manifest(id);
      const options = {
        gate: kind === 'PersistentVolumeClaim' ? false : undefined,
        removalPolicy: this.policy(policy),
        takeOwnership: take || undefined,
      };
      return Object.values(options).some((it) => it !== undefined) ? [{ kind, name: metadata.name, ...options }] : [];
    });
  }

  private policy(policy: Policy): lib.RemovalPolicy | undefined {
    const { RETAIN, DESTROY } = this.library.RemovalPolicy;
    return { default: undefined, retain: RETAIN, destroy: DESTROY }[policy];
  }
}
