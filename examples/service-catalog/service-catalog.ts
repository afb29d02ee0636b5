import { Construct } from 'constructs';
import { Cluster, Duration, GatePresets, HealthGate } from 'cdktf-kube-install';

/** What differs from one site to the next. */
export interface CatalogSite {
  readonly catalogNamespace?: string;
  readonly brokerNamespace?: string;
  readonly timeout?: Duration;
}

/**
 * Checks the Service Catalog and the Template Service Broker that an installer has put in a cluster. It changes nothing,
 * so it works on an old cluster too. The broker is optional: its failure warns.
 */
export function serviceCatalog(stack: Construct, site: CatalogSite = {}): void {
  const { timeout = Duration.minutes(5) } = site;
  const cluster = new Cluster(stack, 'cluster');

  const catalog = new HealthGate(stack, 'catalog', {
    cluster,
    gates: GatePresets.serviceCatalog({ namespace: site.catalogNamespace }),
    timeout,
  });

  new HealthGate(stack, 'broker', {
    cluster,
    gates: GatePresets.templateServiceBroker({ namespace: site.brokerNamespace }),
    dependsOn: [catalog],
    optional: true,
    timeout,
  });
}
