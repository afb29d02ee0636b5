import { Construct } from 'constructs';
import { ChartRecipe, ChartRecipeProps } from './chart-recipe';
import { Gate, Installable } from '../api';

/** How a Service is reached. */
export enum ServiceType {
  /** From inside the cluster only. */
  CLUSTER_IP = 'ClusterIP',
  /** At a port of every node. */
  NODE_PORT = 'NodePort',
  /** At the address of a load balancer. */
  LOAD_BALANCER = 'LoadBalancer',
}

/** Props for `IngressNginx`. */
export interface IngressNginxProps extends ChartRecipeProps {
  /**
   * The name of its IngressClass.
   * @default "nginx"
   */
  readonly className?: string;
  /**
   * Whether Ingresses that name no class get this one.
   * @default false
   */
  readonly defaultClass?: boolean;
  /**
   * The type of its Service. A LoadBalancer must get an address before the step passes.
   * @default ServiceType.LOAD_BALANCER
   */
  readonly serviceType?: ServiceType;
  /**
   * How many pods it has.
   * @default 1
   */
  readonly replicas?: number;
  /**
   * Whether Ingresses may pass TLS through to their pods.
   * @default false
   */
  readonly tlsPassthrough?: boolean;
  /**
   * Entries of its ConfigMap, such as `{ 'proxy-body-size': '64m' }`.
   * @default - none
   */
  readonly config?: Record<string, string>;
}

/** The ingress-nginx controller, from its Helm chart. It is healthy when its webhook admits an Ingress. */
export class IngressNginx extends ChartRecipe {
  public readonly lastStep: Installable;
  /** The name of its IngressClass. */
  public readonly className: string;

  public constructor(scope: Construct, id: string, props: IngressNginxProps) {
    super(scope, id);
    const { name = 'ingress-nginx', className = 'nginx' } = props;
    this.className = className;
    const ingress = {
      apiVersion: 'networking.k8s.io/v1',
      kind: 'Ingress',
      metadata: { name: 'admission-check' },
      spec: { ingressClassName: className, rules: [{ host: 'admission-check.invalid' }] },
    };
    // Controllers with the same value would serve each other's Ingresses.
    const controllerValue = `k8s.io/ingress-${className}`;
    this.lastStep = this.installChart('ingress-nginx', props, {
      chart: 'ingress-nginx',
      repository: 'https://kubernetes.github.io/ingress-nginx',
      version: '4.15.1',
      releaseName: name,
      values: {
        controller: {
          ingressClass: className,
          ingressClassResource: { name: className, default: props.defaultClass, controllerValue },
          service: { type: props.serviceType },
          replicaCount: props.replicas,
          extraArgs: props.tlsPassthrough ? { 'enable-ssl-passthrough': true } : undefined,
          config: props.config,
        },
      },
      gates: [Gate.admits({ manifest: ingress })],
    });
  }
}
