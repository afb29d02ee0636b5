import { TerraformVariable } from 'cdktf';
import { Construct } from 'constructs';
import { ArgoCd, ArgoCdProps, Cluster, NamespaceSetup, SonarQube, SonarQubeProps } from 'cdktf-kube-install';

/** What differs from one site to the next. */
export interface ToolkitSite {
  readonly namespace?: string;
  /** The namespace that holds ConfigMap ibmcloud-config and pull secret all-icr-io. */
  readonly copyFrom?: string;
  readonly argoCd?: Partial<ArgoCdProps>;
  readonly sonarQube?: Partial<SonarQubeProps>;
}

/**
 * A developer toolkit on OpenShift: a project, Argo CD, and SonarQube behind a Route. With an ingressDomain on the
 * Cluster, the same program works on Kubernetes.
 */
export function toolkit(stack: Construct, site: ToolkitSite = {}): void {
  const { namespace = 'tools', copyFrom = 'default' } = site;
  const passcode = new TerraformVariable(stack, 'monitoring_passcode', { type: 'string', sensitive: true });
  const cluster = new Cluster(stack, 'cluster');

  const tools = new NamespaceSetup(stack, 'tools', {
    cluster,
    name: namespace,
    project: { displayName: 'Developer tools' },
    copyConfigMaps: [{ name: 'ibmcloud-config', fromNamespace: copyFrom }],
    pullSecrets: [{ name: 'all-icr-io', fromNamespace: copyFrom }],
  });

  new ArgoCd(stack, 'argo', {
    namespace: tools,
    expose: { configMap: { name: 'argocd-config' }, consoleLink: { text: 'Argo CD' } },
    ...site.argoCd,
  });

  new SonarQube(stack, 'sonar', {
    namespace: tools,
    monitoringPasscode: passcode.stringValue,
    expose: { configMap: { name: 'sonarqube-config' }, consoleLink: { text: 'SonarQube' } },
    ...site.sonarQube,
  });
}
