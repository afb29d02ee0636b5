/** A small Kubernetes API client for the sandbox and the tests. It reads the JSON kubeconfigs that the sandbox writes. */
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import * as https from 'node:https';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

export type KubeObject = Record<string, any>;
export type WatchHandler = (type: 'ADDED' | 'MODIFIED' | 'DELETED', object: KubeObject) => void;

export interface Watch {
  /** Resolves once the first list has been handed to the handler. */
  readonly synced: Promise<void>;
  /** The objects as last seen, by UID. */
  readonly objects: ReadonlyMap<string, KubeObject>;
  stop(): void;
}

const PATCH_TYPES = {
  merge: 'application/merge-patch+json',
  strategic: 'application/strategic-merge-patch+json',
  json: 'application/json-patch+json',
};
const REQUEST_TIMEOUT_MS = 60_000;
const RETRY_MS = 500;

/** An answer outside 2xx. */
export class ApiError extends Error {
  constructor(
    readonly code: number,
    request: string,
    readonly body: string,
  ) {
    super(`${request}: ${code} ${body}`);
  }
}

/** The path of a collection or an object: `apiPath('apps/v1', 'deployments', 'tools', 'web')`. */
export function apiPath(apiVersion: string, plural: string, namespace?: string, name?: string): string {
  const root = apiVersion.includes('/') ? `/apis/${apiVersion}` : `/api/${apiVersion}`;
  return `${root}${namespace ? `/namespaces/${namespace}` : ''}/${plural}${name ? `/${name}` : ''}`;
}

/** The path of an object's collection. The plural is guessed from the kind by the usual English rules. */
export function collectionOf(object: KubeObject): string {
  const kind: string = object.kind.toLowerCase();
  const plural =
    kind === 'endpoints' ? kind : `${kind.replace(/([^aeiou])y$/, '$1ie').replace(/(s|x|ch|sh)$/, '$1e')}s`;
  return apiPath(object.apiVersion, plural, object.metadata?.namespace);
}

/** The path of an object. */
export function pathOf(object: KubeObject): string {
  return `${collectionOf(object)}/${object.metadata.name}`;
}

/** Every method that takes a `target` takes a path, or an object with apiVersion, kind and metadata. */
export class Api {
  constructor(private readonly kubeconfig?: string) {}

  /** Sends one request. Resolves to the parsed body (text, if it is not JSON); rejects with an ApiError outside 2xx. */
  async request(method: string, path: string, body?: unknown, contentType = 'application/json'): Promise<any> {
    const response = await this.open(method, path, AbortSignal.timeout(REQUEST_TIMEOUT_MS), body, contentType);
    const answer = await text(response);
    return response.headers['content-type']?.includes('json') ? JSON.parse(answer) : answer;
  }

  /** The object, or undefined when there is none. */
  get(target: string | KubeObject): Promise<any> {
    return this.request('GET', toPath(target)).catch(unlessMissing);
  }

  /** The items of a collection, each with its apiVersion and kind. The path may hold a query. */
  async list(path: string): Promise<KubeObject[]> {
    return itemsOf(await this.request('GET', path));
  }

  create(object: KubeObject, collection = collectionOf(object)): Promise<KubeObject> {
    return this.request('POST', collection, object);
  }

  /** Server-side apply, forced. */
  apply(object: KubeObject, fieldManager = 'sandbox'): Promise<KubeObject> {
    return this.request(
      'PATCH',
      `${pathOf(object)}?fieldManager=${fieldManager}&force=true`,
      object,
      'application/apply-patch+yaml',
    );
  }

  patch(target: string | KubeObject, patch: unknown, type: keyof typeof PATCH_TYPES = 'merge'): Promise<KubeObject> {
    return this.request('PATCH', toPath(target), patch, PATCH_TYPES[type]);
  }

  /** Merges `status` into the status subresource. */
  patchStatus(target: string | KubeObject, status: unknown): Promise<KubeObject> {
    return this.patch(`${toPath(target)}/status`, { status });
  }

  /** Deletes without waiting. A missing object is no error. `options` is a DeleteOptions body. */
  delete(target: string | KubeObject, options: KubeObject = { propagationPolicy: 'Background' }): Promise<any> {
    return this.request('DELETE', toPath(target), options).catch(unlessMissing);
  }

  /** Lists, then watches. After any break it lists again and reports what changed meanwhile, until `stop()`. */
  watch(path: string, handler: WatchHandler): Watch {
    const objects = new Map<string, KubeObject>();
    const stopper = new AbortController();
    const see = (object: KubeObject, deleted = false): void => {
      const { uid, resourceVersion } = object.metadata;
      const known = objects.get(uid);
      if (deleted) {
        objects.delete(uid);
        queueMicrotask(() => handler('DELETED', object));
      } else if (known?.metadata.resourceVersion !== resourceVersion) {
        objects.set(uid, object);
        // Called outside the retry loop, so that a handler's exception is not taken for a broken watch.
        queueMicrotask(() => handler(known ? 'MODIFIED' : 'ADDED', object));
      }
    };
    const follow = async (onSynced: () => void): Promise<void> => {
      const list = await this.request('GET', path);
      if (stopper.signal.aborted) return;
      const items = itemsOf(list);
      const present = new Set(items.map((item) => item.metadata.uid));
      for (const [uid, object] of objects) if (!present.has(uid)) see(object, true);
      for (const item of items) see(item);
      onSynced();
      const query = `${path.includes('?') ? '&' : '?'}watch=true&resourceVersion=${list.metadata.resourceVersion}`;
      for await (const line of createInterface({ input: await this.open('GET', path + query, stopper.signal) })) {
        const event = JSON.parse(line);
        if (event.type !== 'ERROR') see(event.object, event.type === 'DELETED');
      }
    };
    const keepFollowing = async (onSynced: () => void): Promise<void> => {
      while (!stopper.signal.aborted) {
        await follow(onSynced).catch(() => undefined);
        if (!stopper.signal.aborted) await sleep(RETRY_MS);
      }
    };
    return { objects, synced: new Promise((resolve) => void keepFollowing(resolve)), stop: () => stopper.abort() };
  }

  private async open(
    method: string,
    path: string,
    signal: AbortSignal,
    body?: unknown,
    type?: string,
  ): Promise<IncomingMessage> {
    const { server, ca, token } = readKubeconfig(this.kubeconfig);
    const payload = body === undefined ? '' : JSON.stringify(body);
    const headers = {
      authorization: `Bearer ${token}`,
      ...(payload && { 'content-type': type, 'content-length': Buffer.byteLength(payload) }),
    };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      https
        .request(server + path, { method, ca, headers, signal }, resolve)
        .on('error', reject)
        .end(payload);
    });
    const code = response.statusCode ?? 0;
    if (code >= 300) throw new ApiError(code, `${method} ${path}`, await text(response));
    return response;
  }
}

export interface Credentials {
  readonly server: string;
  /** The certificate authority, as PEM. */
  readonly ca: string;
  readonly token: string;
}

/** Reads a kubeconfig that `kubeconfigText` made. Any other is refused, so a user's own cluster is never reached. */
export function readKubeconfig(file = process.env.KUBECONFIG): Credentials {
  const content = file ? readFileSync(file, 'utf8') : '';
  const config = content.startsWith('{') ? JSON.parse(content) : {};
  if (config['current-context'] !== 'sandbox') {
    throw new Error(
      `${file ?? 'KUBECONFIG'} is not a sandbox kubeconfig: use \`npm test\` or \`npm run sandbox -- run\``,
    );
  }
  const { server, 'certificate-authority-data': ca } = config.clusters[0].cluster;
  return { server, ca: Buffer.from(ca, 'base64').toString(), token: config.users[0].user.token };
}

/** A self-contained kubeconfig whose one context is named `sandbox`. */
export function kubeconfigText({ server, ca, token }: Credentials): string {
  return JSON.stringify({
    'apiVersion': 'v1',
    'kind': 'Config',
    'clusters': [
      { name: 'sandbox', cluster: { server, 'certificate-authority-data': Buffer.from(ca).toString('base64') } },
    ],
    'users': [{ name: 'sandbox', user: { token } }],
    'contexts': [{ name: 'sandbox', context: { cluster: 'sandbox', user: 'sandbox' } }],
    'current-context': 'sandbox',
  });
}

function toPath(target: string | KubeObject): string {
  return typeof target === 'string' ? target : pathOf(target);
}

function itemsOf(list: KubeObject): KubeObject[] {
  return list.items.map((item: KubeObject) => ({
    apiVersion: list.apiVersion,
    kind: list.kind.replace(/List$/, ''),
    ...item,
  }));
}

function unlessMissing(error: unknown): undefined {
  if (error instanceof ApiError && error.code === 404) return undefined;
  throw error;
}
