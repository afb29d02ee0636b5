import { DataResource, Fn, TerraformVariable } from 'cdktf';
import { Construct } from 'constructs';
import { Cluster, NamespaceSetup, Source, ToolDeployment } from 'cdktf-kube-install';

/** A cluster and what is installed on it, in one apply. */
export function sameStackCluster(stack: Construct, namespaceName = 'tools'): void {
  const variable = (name: string, sensitive = false): string =>
    new TerraformVariable(stack, name, { type: 'string', sensitive }).stringValue;

  // Stands for your cloud's cluster resource. As with that, its attributes are unknown until it has been created.
  const made = new DataResource(stack, 'made', {
    input: { endpoint: variable('endpoint'), certificate_authority: variable('certificate_authority') },
  });
  const attribute = (name: string): string => Fn.lookup(made.output, name);

  const cluster = new Cluster(stack, 'cluster', {
    server: attribute('endpoint'),
    caCertificate: attribute('certificate_authority'),
    token: variable('token', true), // or exec: { command: 'aws', args: ['eks', 'get-token', '--cluster-name', name] }
    identity: made.id, // a new cluster at the same address gets everything installed again
  });

  const tools = new NamespaceSetup(stack, 'tools', { cluster, name: namespaceName });

  new ToolDeployment(stack, 'settings', {
    namespace: tools,
    source: Source.objects([
      { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'cluster-info' }, data: { id: made.id } },
    ]),
  });
}
