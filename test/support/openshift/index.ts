/**
 * A stand-in for OpenShift: a proxy before the sandbox's API server, through which the cluster has OpenShift's groups.
 * Their objects are stored under CRDs of groups of its own, so to every other test the sandbox stays Kubernetes.
 * With KUBE_INSTALL_CRDS, Routes and ConsoleLinks have their upstream schemas.
 */
import { IncomingMessage, ServerResponse } from 'node:http';
import * as https from 'node:https';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { serveProjects } from './projects';
import { DOMAIN, Router } from './router';
import { Api, ApiError, apiPath, KubeObject, readKubeconfig } from '../../sandbox/api';
import { eventually } from '../../sandbox/eventually';
import { selfSigned } from '../certificates';
import { onCleanUp } from '../cleanup';
import { api, uniqueName, writeKubeconfig } from '../cluster';
import { listen } from '../listen';
import { noSharedCrds, sharedCrds } from '../shared-crds';
import { crd } from '../stacks';

export { DOMAIN, Router };

const PROJECTS = '/apis/project.openshift.io/v1/';

export class OpenShift {
  /** Answers a request in place of the API server if it returns true. */
  intercept?: (request: IncomingMessage, response: ServerResponse) => boolean;
  private readonly suffix = `${uniqueName('openshift')}.test`;
  private readonly certificate = selfSigned('IP:127.0.0.1');
  private server = '';

  private constructor(readonly router: Router) {}

  static async start(): Promise<OpenShift> {
    const openShift = new OpenShift(await Router.start());
    await Promise.all(definitions().map((definition) => openShift.define(definition)));
    await api.create(
      {
        apiVersion: `security.${openShift.suffix}/v1`,
        kind: 'SecurityContextConstraints',
        metadata: { name: 'anyuid' },
      },
      openShift.path('security', 'securitycontextconstraints'),
    );
    openShift.router.admitRoutes(openShift.path('route', 'routes'));
    const proxy = https.createServer(
      openShift.certificate,
      (request, response) => void openShift.serve(request, response).catch(() => response.destroy()),
    );
    openShift.server = `https://127.0.0.1:${await listen(proxy)}`;
    return openShift;
  }

  /** The environment of a Project that applies to OpenShift, as the administrator or with another token. */
  env(token = readKubeconfig().token): NodeJS.ProcessEnv {
    return {
      ...this.router.env,
      KUBECONFIG: writeKubeconfig({ server: this.server, ca: this.certificate.cert, token }),
    };
  }

  /** Where `api` finds the objects of a group such as "route". */
  path(group: string, plural: string, namespace?: string, name?: string): string {
    return apiPath(`${group}.${this.suffix}/v1`, plural, namespace, name);
  }

  private async define({ spec }: KubeObject): Promise<void> {
    const group = this.inward(spec.group);
    const metadata = { name: `${spec.names.plural}.${group}` };
    const definition = await api.create({
      apiVersion: 'apiextensions.k8s.io/v1',
      kind: 'CustomResourceDefinition',
      metadata,
      spec: { ...spec, group },
    });
    onCleanUp(() => api.delete(definition));
    await eventually(() => api.list(apiPath(`${group}/v1`, spec.names.plural)));
  }

  private inward(content: string): string {
    return content.replace(/\b(route|console|project|security)\.openshift\.io\b/g, `$1.${this.suffix}`);
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    if (this.intercept?.(request, response)) return;
    const path = request.url!;
    const body = await buffer(request);
    if (path.startsWith(PROJECTS)) return this.serveProject(request, response, body.toString());
    const isOwn = this.inward(path) !== path;
    // Built-in kinds may travel as protobuf, so only our own are read as text.
    const sent = isOwn ? this.inward(withHost(body.toString())) : body;
    const { authorization, accept, 'content-type': type } = request.headers;
    // Node frames the body of a DELETE only if it is told the length. The server would read it as the next request.
    const headers = {
      authorization,
      'content-length': Buffer.byteLength(sent),
      ...(accept && { accept }),
      ...(type && { 'content-type': type }),
    };
    const { server, ca } = readKubeconfig();
    const upstream = https.request(server + this.inward(path), { method: request.method, ca, headers }, (answer) => {
      response.writeHead(answer.statusCode!, { 'content-type': answer.headers['content-type'] ?? 'text/plain' });
      answer.on('error', () => response.destroy());
      if (!isOwn && !/^\/apis(\?|$)/.test(path)) return void answer.pipe(response);
      createInterface({ input: answer })
        .on('line', (line) => response.write(`${line.replaceAll(this.suffix, 'openshift.io')}\n`))
        .on('error', () => response.destroy())
        .on('close', () => response.end());
    });
    response.on('close', () => upstream.destroy());
    upstream.on('error', () => response.destroy()).end(sent);
  }

  private async serveProject(
    { method, url, headers }: IncomingMessage,
    response: ServerResponse,
    body: string,
  ): Promise<void> {
    const caller = new Api(writeKubeconfig({ token: headers.authorization!.replace('Bearer ', '') }));
    const [code, answer] = await serveProjects(caller, method!, url!.slice(PROJECTS.length).split('?')[0], body).then(
      (object) => [200, JSON.stringify(object)] as const,
      (error: ApiError) => [error.code, error.body] as const,
    );
    response.writeHead(code, { 'content-type': 'application/json' }).end(answer);
  }
}

/** OpenShift's API server gives a host to a Route that has none. */
function withHost(body: string): string {
  const route = body ? JSON.parse(body) : {};
  if (route.kind !== 'Route' || route.spec.host) return body;
  return JSON.stringify({
    ...route,
    spec: { ...route.spec, host: `${route.metadata.name}-${route.metadata.namespace}.${DOMAIN}` },
  });
}

function definitions(): KubeObject[] {
  const clusterWide = (group: string, kind: string, plural = `${kind.toLowerCase()}s`): KubeObject =>
    crd(`${group}.openshift.io`, kind, { scope: 'Cluster', names: { kind, plural } });
  const route = crd('route.openshift.io', 'Route');
  route.spec.versions[0].subresources = { status: {} };
  return [
    noSharedCrds ? route : sharedCrds().read('openshift-routes.yaml'),
    noSharedCrds ? clusterWide('console', 'ConsoleLink') : sharedCrds().read('openshift-consolelinks.yaml'),
    clusterWide('security', 'SecurityContextConstraints', 'securitycontextconstraints'),
    // These two are there for discovery alone.
    clusterWide('project', 'Project'),
    clusterWide('project', 'ProjectRequest'),
  ];
}
