/**
 * A stand-in for OpenShift's router and for an ingress controller. It ends TLS and forwards to a Service's pods.
 * Clients reach it as an HTTP proxy on loopback, so its hosts need no DNS and no port 443.
 */
import * as http from 'node:http';
import * as https from 'node:https';
import { createSecureContext } from 'node:tls';
import { apiPath, KubeObject } from '../../sandbox/api';
import { selfSigned } from '../certificates';
import { onCleanUp } from '../cleanup';
import { api } from '../cluster';
import { listen } from '../listen';

export const DOMAIN = 'apps.example.test';

/** What a Route or an Ingress asks for. */
interface Entry {
  readonly object: KubeObject;
  readonly service: string;
  readonly path: string;
  readonly secure: boolean;
  readonly certificate?: () => Promise<{ cert: string; key: string }>;
  readonly choosePort: (endpointPorts: KubeObject[], service: KubeObject) => KubeObject | undefined;
}

export class Router {
  /** The certificate for hosts that bring none. */
  readonly certificate = selfSigned(`DNS:*.${DOMAIN}`);
  /** Makes curl go through the router, and trust its certificate. Loopback, and so the API server, is left alone. */
  env: NodeJS.ProcessEnv = {};
  private readonly entries = new Map<string, Entry>();

  static async start(): Promise<Router> {
    const router = new Router();
    const { cert, key, file } = router.certificate;
    const secure = https.createServer(
      { cert, key, SNICallback: (host, done) => void router.contextFor(host).then((it) => done(null, it), done) },
      router.serve(true),
    );
    const proxy = http.createServer(router.serve(false)).on('connect', (_request, socket) => {
      socket.write('HTTP/1.1 200 Connected\r\n\r\n');
      secure.emit('connection', socket);
    });
    const url = `http://127.0.0.1:${await listen(proxy)}`;
    router.env = { http_proxy: url, https_proxy: url, no_proxy: '127.0.0.1', CURL_CA_BUNDLE: file };
    return router;
  }

  /** Admits the Routes of a collection. A host belongs to the Route that claimed it first. */
  admitRoutes(collection: string): void {
    this.follow(collection, async (route) => {
      const { host, to, port, path = '/', tls } = route.spec;
      const holder = this.entries.get(host)?.object.metadata;
      const isTaken = holder && holder.uid !== route.metadata.uid;
      const certificate = tls?.externalCertificate
        ? () => secretOf(route, tls.externalCertificate.name)
        : tls?.key && (async () => ({ cert: tls.certificate, key: tls.key }));
      // As in the real router, a targetPort is looked up among the endpoints' ports, and not the Service's.
      const choosePort = (ports: KubeObject[]): KubeObject | undefined =>
        ports.find((it) => !port || [it.name, it.port].includes(port.targetPort));
      if (!isTaken)
        this.entries.set(host, {
          object: route,
          service: to.name,
          path,
          secure: tls !== undefined,
          certificate,
          choosePort,
        });
      const admitted = isTaken
        ? {
            status: 'False',
            reason: 'HostAlreadyClaimed',
            message: `route ${holder.name} already exposes ${host} and is older`,
          }
        : { status: 'True' };
      await api.patchStatus(route, {
        ingress: [{ host, routerName: 'default', conditions: [{ type: 'Admitted', ...admitted }] }],
      });
    });
  }

  /** Serves the Ingresses of a namespace, and gives them an address. */
  serveIngresses(namespace: string): void {
    this.follow(apiPath('networking.k8s.io/v1', 'ingresses', namespace), async (ingress) => {
      const {
        rules: [
          {
            host,
            http: {
              paths: [{ path, backend }],
            },
          },
        ],
        tls,
      } = ingress.spec;
      const secret = tls?.[0].secretName;
      const choosePort = (ports: KubeObject[], service: KubeObject): KubeObject | undefined => {
        const wanted = service.spec.ports.find((it: KubeObject) => it.port === backend.service.port.number);
        return wanted && ports.find((it) => (it.name ?? '') === (wanted.name ?? ''));
      };
      const certificate = secret && (() => secretOf(ingress, secret));
      this.entries.set(host, {
        object: ingress,
        service: backend.service.name,
        path,
        secure: tls !== undefined,
        certificate,
        choosePort,
      });
      await api.patchStatus(ingress, { loadBalancer: { ingress: [{ hostname: DOMAIN }] } });
    });
  }

  private follow(collection: string, admit: (object: KubeObject) => Promise<void>): void {
    const watch = api.watch(collection, (type, object) => {
      for (const [host, entry] of this.entries)
        if (entry.object.metadata.uid === object.metadata.uid) this.entries.delete(host);
      // The object may be gone by the time that its status is written.
      if (type !== 'DELETED') admit(object).catch(() => undefined);
    });
    onCleanUp(() => watch.stop());
  }

  private async contextFor(host: string): Promise<ReturnType<typeof createSecureContext>> {
    return createSecureContext((await this.entries.get(host)?.certificate?.()) ?? this.certificate);
  }

  private serve(secure: boolean): http.RequestListener {
    return async (request, response) => {
      const { hostname, pathname, search } = new URL(request.url!, `http://${request.headers.host}`);
      const entry = this.entries.get(hostname);
      const unavailable = (): void => void response.writeHead(503).end('Application is not available');
      const pod =
        entry?.secure === secure && pathname.startsWith(entry.path) && (await podBehind(entry).catch(() => undefined));
      if (!pod) return unavailable();
      http
        .get({ ...pod, path: pathname + search, agent: false }, (answer) =>
          answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
        )
        .on('error', unavailable);
    };
  }
}

async function secretOf(owner: KubeObject, name: string): Promise<{ cert: string; key: string }> {
  const { data } = await api.get(apiPath('v1', 'secrets', owner.metadata.namespace, name));
  return {
    cert: Buffer.from(data['tls.crt'], 'base64').toString(),
    key: Buffer.from(data['tls.key'], 'base64').toString(),
  };
}

async function podBehind({ object, service, choosePort }: Entry): Promise<{ host: string; port: number } | undefined> {
  const { namespace } = object.metadata;
  const [slice] = await api.list(
    `${apiPath('discovery.k8s.io/v1', 'endpointslices', namespace)}?labelSelector=kubernetes.io/service-name=${service}`,
  );
  const port = choosePort(slice.ports, await api.get(apiPath('v1', 'services', namespace, service)));
  const ready = slice.endpoints.find((it: KubeObject) => it.conditions.ready);
  return port && ready && { host: ready.addresses[0], port: port.port };
}
