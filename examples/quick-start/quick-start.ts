import { join } from 'node:path';
import { Construct } from 'constructs';
import {
  Catalog,
  Cluster,
  Duration,
  NamespaceSetup,
  OperatorSubscription,
  Source,
  ToolDeployment,
} from 'cdktf-kube-install';

/** A namespace, an operator and a tool. The cluster must hold the objects of prerequisites.yaml. */
export function quickStart(stack: Construct, namespaceName = 'tools'): NamespaceSetup {
  const cluster = new Cluster(stack, 'cluster'); // kubectl's current context

  const tools = new NamespaceSetup(stack, 'tools', {
    cluster,
    name: namespaceName,
    copyConfigMaps: [{ name: 'ibmcloud-config', fromNamespace: 'default' }],
    pullSecrets: [{ name: 'all-icr-io', fromNamespace: 'default' }],
  });

  const operator = new OperatorSubscription(stack, 'operator', {
    namespace: tools,
    packageName: 'cider-operator',
    channel: 'stable',
    catalog: Catalog.named('orchard', 'olm'),
  });

  new ToolDeployment(stack, 'dashboard', {
    namespace: tools,
    source: Source.yamlFile(join(__dirname, 'dashboard.yaml')),
    dependsOn: [operator],
    timeout: Duration.minutes(5),
  });

  return tools;
}
