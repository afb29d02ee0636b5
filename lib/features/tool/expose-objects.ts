import { ExposeServiceOptions, ExposeTls, TlsTermination } from './expose-options';
import { mergeMaps } from '../../core/tokens';

/** What only the cluster knows. features/tool/expose/fill.awk puts it in the place of these marks. */
const AT_APPLY = {
  routePort: '@kube-install:route-port@',
  servicePort: '@kube-install:service-port@',
  url: '@kube-install:url@',
};
const RBAC = 'rbac.authorization.k8s.io';
const NGINX = 'nginx.ingress.kubernetes.io';

/** The options, checked and with their defaults. */
export interface Exposure extends ExposeServiceOptions {
  readonly namespace: string;
  readonly name: string;
  readonly path: string;
  readonly tls: ExposeTls & { readonly termination: TlsTermination };
}

/** The Route, and what it needs. */
export function routeObjects({ name, labels, annotations, host, path, service, tls }: Exposure): object[] {
  const { termination, certificate, key, secretName } = tls;
  const settings = {
    termination,
    insecureEdgeTerminationPolicy: 'Redirect',
    certificate,
    key,
    externalCertificate: secretName && { name: secretName },
    destinationCACertificate: tls.destinationCaCertificate,
  };
  const spec = {
    host,
    path: path === '/' ? undefined : path,
    port: AT_APPLY.routePort,
    tls: termination === TlsTermination.NONE ? undefined : settings,
    to: { kind: 'Service', name: service },
  };
  const route = { apiVersion: 'route.openshift.io/v1', kind: 'Route', metadata: { name, labels, annotations }, spec };
  return [...(secretName ? routerMayRead(`${name}-router`, secretName) : []), route];
}

/** OpenShift refuses a Route whose externalCertificate the router may not read. */
function routerMayRead(name: string, secret: string): object[] {
  const common = { apiVersion: `${RBAC}/v1`, metadata: { name } };
  return [
    {
      ...common,
      kind: 'Role',
      rules: [{ apiGroups: [''], resources: ['secrets'], resourceNames: [secret], verbs: ['get', 'list', 'watch'] }],
    },
    {
      ...common,
      kind: 'RoleBinding',
      roleRef: { apiGroup: RBAC, kind: 'Role', name },
      subjects: [{ kind: 'ServiceAccount', namespace: 'openshift-ingress', name: 'router' }],
    },
  ];
}

/** The Ingress, and what it needs. */
export function ingressObjects({
  name,
  labels,
  annotations,
  host,
  path,
  service,
  tls,
  ingressClassName,
}: Exposure): object[] {
  const { termination, certificate, key } = tls;
  const secretName = certificate === undefined ? tls.secretName : `${name}-tls`;
  const toPods: Partial<Record<TlsTermination, Record<string, string>>> = {
    reencrypt: { [`${NGINX}/backend-protocol`]: 'HTTPS' },
    passthrough: { [`${NGINX}/backend-protocol`]: 'HTTPS', [`${NGINX}/ssl-passthrough`]: 'true' },
  };
  const paths = [{ path, pathType: 'Prefix', backend: { service: { name: service, port: AT_APPLY.servicePort } } }];
  const ingress = {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'Ingress',
    metadata: { name, labels, annotations: mergeMaps(toPods[termination], annotations) },
    spec: {
      ingressClassName,
      rules: [{ host, http: { paths } }],
      tls: termination === TlsTermination.NONE ? undefined : [{ hosts: [host], secretName }],
    },
  };
  const secret = {
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: secretName },
    type: 'kubernetes.io/tls',
    stringData: { 'tls.crt': certificate, 'tls.key': key },
  };
  return certificate === undefined ? [ingress] : [secret, ingress];
}

export function configMapObjects({ configMap }: Exposure): object[] {
  if (!configMap) return [];
  const { name, labels, key = 'url' } = configMap;
  return [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, labels }, data: { [key]: AT_APPLY.url } }];
}

/** A ConsoleLink is cluster-scoped. A namespace has no dot in its name, so no two tools come to the same one. */
export function consoleLinkObjects({ consoleLink, namespace, name }: Exposure): object[] {
  if (!consoleLink) return [];
  const { text, section = 'Tools', imageUrl } = consoleLink;
  const spec = {
    text,
    href: AT_APPLY.url,
    location: 'ApplicationMenu',
    applicationMenu: { section, imageURL: imageUrl },
  };
  return [
    { apiVersion: 'console.openshift.io/v1', kind: 'ConsoleLink', metadata: { name: `${namespace}.${name}` }, spec },
  ];
}
