/** Short ways to put the library's constructs into a test's stack. */
import { TerraformStack, Testing } from 'cdktf';
import { Construct } from 'constructs';
import {
  Cluster,
  ClusterProps,
  Duration,
  INamespace,
  NamespaceSetup,
  Source,
  ToolDeployment,
  ToolDeploymentProps,
} from '../../lib';

export const seconds = Duration.seconds;

/** A Cluster and an existing namespace in it. The inventory is kept there too, so it goes with the namespace. */
export function placeIn(stack: Construct, name: string, props: ClusterProps = {}): INamespace {
  const cluster = new Cluster(stack, 'cluster', { inventoryNamespace: name, ...props });
  return NamespaceSetup.fromName(stack, 'namespace', { cluster, name });
}

/** A ToolDeployment of some objects, with a deadline that ends before the test's own. */
export function tool(
  namespace: INamespace,
  id: string,
  objects: unknown[],
  props: Partial<ToolDeploymentProps> = {},
): ToolDeployment {
  const stack = TerraformStack.of(namespace.cluster);
  return new ToolDeployment(stack, id, { namespace, source: Source.objects(objects), timeout: seconds(150), ...props });
}

export function configMap(name: string, data: Record<string, unknown> = { key: 'value' }): any {
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data };
}

/** A CRD for a namespaced kind that takes any content. Its group must be the test's own. */
export function crd(group: string, kind: string, spec: object = {}): any {
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: 'Namespaced',
      names: { kind, plural },
      versions: [{ name: 'v1', served: true, storage: true, schema }],
      ...spec,
    },
  };
}

/** The Terraform JSON of a stack, with no files written. */
export function synthesized(define: (stack: TerraformStack) => unknown): any {
  const stack = new TerraformStack(Testing.app(), 'test');
  define(stack);
  return JSON.parse(Testing.synth(stack, true));
}

/** The report that ends a failed run, as Terraform's error shows it. */
export function reportOf(output: string): string {
  const start = output.lastIndexOf('\n  error: ');
  if (start < 0) throw new Error(`no report in:\n${output}`);
  return output.slice(start);
}

/** The reports of all the steps that failed, sorted by their names. */
export function reportsOf(output: string): string[] {
  return output.split('Error: local-exec provisioner error').slice(1).map(reportOf).sort();
}
