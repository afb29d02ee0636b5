import { HttpExpectation, ProbeGateOptions } from '../../step/gate/options';

/** Where a client's TLS ends. */
export enum TlsTermination {
  /** At the router, which speaks plain HTTP to the pods. */
  EDGE = 'edge',
  /** At the router, which speaks TLS to the pods. */
  REENCRYPT = 'reencrypt',
  /** At the pods. */
  PASSTHROUGH = 'passthrough',
  /** There is none: the URL is "http://". */
  NONE = 'none',
}

/** The TLS of an exposed Service. Give `secretName`, or `certificate` and `key`, or neither for the router's own certificate. */
export interface ExposeTls {
  /**
   * Where TLS ends. On an Ingress, REENCRYPT and PASSTHROUGH are ingress-nginx's annotations.
   * @default TlsTermination.EDGE
   */
  readonly termination?: TlsTermination;
  /**
   * A Secret of type kubernetes.io/tls in the namespace. A Route refers to it as its externalCertificate.
   * @default - `certificate`, or the router's own
   */
  readonly secretName?: string;
  /**
   * The PEM text of the certificate, followed by any intermediate ones.
   * @default - `secretName`, or the router's own
   */
  readonly certificate?: string;
  /**
   * The PEM text of the certificate's key. It is kept out of plans, output and arguments.
   * @default - none
   */
  readonly key?: string;
  /**
   * With REENCRYPT, the PEM text of the CA by which a Route's router trusts the pods.
   * @default - OpenShift's service CA
   */
  readonly destinationCaCertificate?: string;
}

/** The request that proves, from outside the cluster, that the URL works. */
export interface ExposeProbe extends ProbeGateOptions, HttpExpectation {
  /**
   * The path on the host, with any query.
   * @default - the exposed path
   */
  readonly path?: string;
  /**
   * The PEM text of the CA to trust.
   * @default - the runner's CAs
   */
  readonly caCertificate?: string;
  /**
   * Whether to accept any certificate.
   * @default false
   */
  readonly insecure?: boolean;
  /**
   * Request headers. Their values are kept out of plans, output and arguments.
   * @default - none
   */
  readonly headers?: Record<string, string>;
  /**
   * Whether to follow redirects, and judge the last answer.
   * @default - true, unless there is a `status` to expect or `headers` that another host must not get
   */
  readonly followRedirects?: boolean;
}

/** A ConfigMap, in the tool's namespace, that holds the URL. */
export interface UrlConfigMap {
  /** Its name. */
  readonly name: string;
  /**
   * The key of the URL.
   * @default "url"
   */
  readonly key?: string;
  /**
   * Its labels.
   * @default - none
   */
  readonly labels?: Record<string, string>;
}

/** An entry in the application menu of OpenShift's console. */
export interface ConsoleLinkOptions {
  /** The entry's text. */
  readonly text: string;
  /**
   * The heading that it stands under.
   * @default "Tools"
   */
  readonly section?: string;
  /**
   * Its icon: an https or data URL.
   * @default - none
   */
  readonly imageUrl?: string;
}

/** How a tool is reached from outside: by a Route on OpenShift, and by an Ingress elsewhere. */
export interface ExposeOptions {
  /**
   * The name of the Route or Ingress.
   * @default - the Service's
   */
  readonly name?: string;
  /**
   * The host name.
   * @default - NAME-NAMESPACE under the Cluster's ingressDomain; without one, OpenShift chooses and Kubernetes fails
   */
  readonly host?: string;
  /**
   * The prefix of the paths that lead to the Service.
   * @default "/"
   */
  readonly path?: string;
  /**
   * The TLS settings.
   * @default - TLS ends at the router, with the router's own certificate
   */
  readonly tls?: ExposeTls;
  /**
   * The class of the Ingress.
   * @default - the cluster's default class
   */
  readonly ingressClassName?: string;
  /**
   * The labels of the Route or Ingress.
   * @default - none
   */
  readonly labels?: Record<string, string>;
  /**
   * The annotations of the Route or Ingress. A router ignores those of other routers.
   * @default - none
   */
  readonly annotations?: Record<string, string>;
  /**
   * What the URL must answer. The probe needs curl.
   * @default - any status from 200 to 299, with a certificate that the runner trusts
   */
  readonly probe?: ExposeProbe;
  /**
   * Whether to leave out the probe, for a runner that cannot reach the router.
   * @default false
   */
  readonly skipProbe?: boolean;
  /**
   * A ConfigMap to publish the URL in.
   * @default - none
   */
  readonly configMap?: UrlConfigMap;
  /**
   * A link to add to OpenShift's console. It is left out where there is no console.
   * @default - none
   */
  readonly consoleLink?: ConsoleLinkOptions;
}

/** Which Service to expose, and how. */
export interface ExposeServiceOptions extends ExposeOptions {
  /** The Service's name. */
  readonly service: string;
  /**
   * The Service's port.
   * @default - `portName`, or else its only port
   */
  readonly port?: number;
  /**
   * The name of the Service's port.
   * @default - `port` chooses
   */
  readonly portName?: string;
}
