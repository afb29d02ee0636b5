/** The built-in and OpenShift kinds that may be named without an apiVersion, by group. A "*" marks cluster scope. */
const KNOWN: Record<string, string> = {
  '':
    'ConfigMap Endpoints Event LimitRange Namespace* Node* PersistentVolume* PersistentVolumeClaim Pod PodTemplate ' +
    'ReplicationController ResourceQuota Secret Service ServiceAccount',
  'admissionregistration.k8s.io':
    'MutatingWebhookConfiguration* ValidatingAdmissionPolicy* ValidatingAdmissionPolicyBinding* ' +
    'ValidatingWebhookConfiguration*',
  'apiextensions.k8s.io': 'CustomResourceDefinition*',
  'apiregistration.k8s.io': 'APIService*',
  'apps': 'ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet',
  'apps.openshift.io': 'DeploymentConfig',
  'autoscaling': 'HorizontalPodAutoscaler',
  'batch': 'CronJob Job',
  'certificates.k8s.io': 'CertificateSigningRequest*',
  'console.openshift.io': 'ConsoleLink*',
  'coordination.k8s.io': 'Lease',
  'discovery.k8s.io': 'EndpointSlice',
  'flowcontrol.apiserver.k8s.io': 'FlowSchema* PriorityLevelConfiguration*',
  'networking.k8s.io': 'Ingress IngressClass* NetworkPolicy',
  'node.k8s.io': 'RuntimeClass*',
  'policy': 'PodDisruptionBudget',
  'rbac.authorization.k8s.io': 'ClusterRole* ClusterRoleBinding* Role RoleBinding',
  'route.openshift.io': 'Route',
  'scheduling.k8s.io': 'PriorityClass*',
  'security.openshift.io': 'SecurityContextConstraints*',
  'storage.k8s.io': 'CSIDriver* CSINode* StorageClass* VolumeAttachment*',
};

/** A kind in its group. */
export interface KindInfo {
  /** As the runtime writes it: Kind.group, or the bare Kind in the core group. */
  readonly type: string;
  /** Undefined where only the cluster knows. */
  readonly namespaced?: boolean;
}

const BY_KIND = new Map<string, KindInfo>(
  Object.entries(KNOWN).flatMap(([group, kinds]) =>
    kinds.split(' ').map((entry): [string, KindInfo] => {
      const kind = entry.replace('*', '');
      return [kind, { type: group ? `${kind}.${group}` : kind, namespaced: kind === entry }];
    }),
  ),
);

/** What is known of a kind. Without an apiVersion, undefined unless it is a known one. */
export function kindInfo(kind: string, apiVersion?: string): KindInfo | undefined {
  const known = BY_KIND.get(kind);
  if (apiVersion === undefined) return known;
  const type = apiVersion.includes('/') ? `${kind}.${apiVersion.slice(0, apiVersion.indexOf('/'))}` : kind;
  return known?.type === type ? known : { type };
}
