// What a sample in the docs may use without declaring it. A sample's own declaration of a name hides the one here.
// A sample also gets every export of cdktf-kube-install, cdktf and constructs, unless it imports from that package itself.
import type { App, TerraformResource, TerraformStack, TerraformVariable } from 'cdktf';
import type { Cluster, Installable, INamespace, NamespaceSetup, Source } from 'cdktf-kube-install';
import type { Construct } from 'constructs';

declare global {
  const app: App;
  const stack: TerraformStack;
  const scope: Construct;
  const cluster: Cluster;
  const tools: NamespaceSetup;
  const namespace: INamespace;
  const source: Source;

  /** Constructs to depend on. */
  const operator: Installable;
  const database: Installable;
  /** An ordinary resource, such as the one that makes a cluster or a machine. */
  const resource: TerraformResource;
  /** Sensitive variables. */
  const password: TerraformVariable;
  const token: TerraformVariable;
}
