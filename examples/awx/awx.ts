import { Construct } from 'constructs';
import {
  Awx,
  AwxGeneration,
  AwxOperator,
  AwxOperatorProps,
  AwxProps,
  Cluster,
  IngressNginx,
  IngressNginxProps,
  NamespaceSetup,
  ServiceType,
} from 'cdktf-kube-install';

/** What differs from one site to the next. */
export interface AwxSite {
  /** A namespace that exists. */
  readonly namespace?: string;
  readonly ingress?: Partial<IngressNginxProps>;
  readonly operator?: Partial<AwxOperatorProps>;
  readonly awx?: Partial<AwxProps>;
}

/**
 * AWX by awx-operator 0.9.0, with a LoadBalancer Service and an Ingress. Leave out `generation` for the current
 * operator: nothing else changes. The name awx.example.test must lead to the ingress controller.
 */
export function awx(stack: Construct, site: AwxSite = {}): void {
  const cluster = new Cluster(stack, 'cluster');
  const namespace = NamespaceSetup.fromName(stack, 'namespace', { cluster, name: site.namespace ?? 'default' });

  const ingress = new IngressNginx(stack, 'ingress', {
    namespace,
    serviceType: ServiceType.NODE_PORT,
    ...site.ingress,
  });
  const operator = new AwxOperator(stack, 'operator', { namespace, generation: AwxGeneration.V0_9, ...site.operator });

  new Awx(stack, 'instance', {
    operator,
    serviceType: ServiceType.LOAD_BALANCER,
    // The controller's own certificate is self-signed.
    expose: { host: 'awx.example.test', ingressClassName: ingress.className, probe: { insecure: true } },
    dependsOn: [ingress],
    ...site.awx,
  });
}
