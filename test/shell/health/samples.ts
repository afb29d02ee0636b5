/** Model-written objects for the built-in health rules. None was taken from a cluster. */

export const STATES = ['healthy', 'progressing', 'unhealthy', 'unchecked'] as const;

/** Kinds, each as "Kind.group", and the objects of each that must be found in each state. */
export type Samples = { readonly types: string[] } & { readonly [state in (typeof STATES)[number]]?: object[] };

/** Each condition is "Type", "Type=Status", "Type=Status/Reason" or "Type=Status/Reason/message". */
function list(...given: string[]): object[] {
  return given.map((text) => {
    const [type, status = 'True', reason, message] = text.split(/[=/]/);
    return { type, status, reason, message };
  });
}

const status = (fields: object, ...given: string[]): object => ({ status: { ...fields, conditions: list(...given) } });
const has = (...given: string[]): object => status({}, ...given);
const phase = (value: string, ...given: string[]): object => status({ phase: value }, ...given);
const spec = (fields: object, rest: object = {}): object => ({ spec: fields, ...rest });
const annotated = (key: string, value: string): object => ({ metadata: { annotations: { [key]: value } } });
const of = (group: string, ...kinds: string[]): string[] => kinds.map((kind) => `${kind}.${group}`);

const NEW = {};
const READY = has('Ready');
const UNREADY = has('Ready=False');
const SUSPENDED = spec({ suspend: true });
const PAUSED = spec({ paused: true });

const application = (health: string, sync: string, rest: object = {}): object =>
  status({ health: { status: health }, sync: { status: sync }, ...rest });
const automated = (rest: object): object => spec({ syncPolicy: { automated: { prune: true } } }, rest);
const managed = (...given: string[]): object => spec({ forProvider: { region: 'north' } }, has(...given));
const route = (...parents: object[][]): object =>
  spec({ parentRefs: [{ name: 'edge' }] }, { status: { parents: parents.map((conditions) => ({ conditions })) } });
const policy = (...given: string[]): object => status({ ancestors: [{ conditions: list(...given) }] });
const oldRollout = (updatedReplicas: number): object =>
  spec({ replicas: 2 }, status({ replicas: 2, availableReplicas: 2, updatedReplicas }, 'Available'));
const ofWorkload = (workloadObservedGeneration: string): object => ({
  ...annotated('rollout.argoproj.io/workload-generation', '7'),
  ...status({ phase: 'Healthy', workloadObservedGeneration }),
});

export const SAMPLES: Samples[] = [
  {
    types: of('policy', 'PodDisruptionBudget'),
    healthy: [status({ observedGeneration: 2 }, 'DisruptionAllowed=False/InsufficientPods')],
    progressing: [NEW],
    unchecked: [status({ observedGeneration: 1 }, 'DisruptionAllowed=False/SyncFailed')],
  },
  {
    types: [
      ...of('external-secrets.io', 'SecretStore'),
      ...of('karpenter.sh', 'NodeClaim'),
      ...of('serving.knative.dev', 'Route'),
      ...of('eventing.knative.dev', 'Broker'),
      ...of('messaging.knative.dev', 'Subscription'),
      ...of('sources.knative.dev', 'PingSource'),
      ...of('flows.knative.dev', 'Sequence'),
      ...of('operator.knative.dev', 'KnativeServing'),
      ...of('operator.tekton.dev', 'TektonConfig'),
      ...of('rabbitmq.com', 'Queue'),
      ...of('cert-manager.io', 'Issuer', 'Certificate', 'CertificateRequest'),
      ...of('sql.cnrm.cloud.google.com', 'SQLUser'),
    ],
    healthy: [READY],
    progressing: [NEW, has('Ready=Unknown')],
    unhealthy: [UNREADY],
  },
  {
    types: of('sqs.services.k8s.aws', 'Queue'),
    healthy: [has('ACK.ResourceSynced')],
    progressing: [NEW, has('ACK.Recoverable')],
    unhealthy: [has('ACK.Terminal', 'ACK.ResourceSynced')],
  },
  {
    types: of('argoproj.io', 'Application'),
    healthy: [
      automated(application('Healthy', 'Synced')),
      automated(application('Healthy', 'OutOfSync', { operationState: { phase: 'Succeeded' } })),
    ],
    unchecked: [
      application('Missing', 'OutOfSync'),
      spec({ syncPolicy: { automated: { enabled: false } } }, application('Missing', 'OutOfSync')),
    ],
    progressing: [NEW, automated(application('Degraded', 'Synced')), automated(application('Healthy', 'Unknown'))],
    unhealthy: [{ status: { sync: { status: 'Unknown' }, conditions: [{ type: 'ComparisonError' }] } }],
  },
  {
    types: of('argoproj.io', 'ApplicationSet'),
    healthy: [has('ResourcesUpToDate', 'ErrorOccurred=False')],
    progressing: [has('ResourcesUpToDate', 'RolloutProgressing')],
    unhealthy: [has('ErrorOccurred')],
  },
  {
    types: of('argoproj.io', 'ArgoCD'),
    healthy: [phase('Available')],
    progressing: [phase('Pending')],
    unhealthy: [phase('Failed')],
  },
  {
    types: of('argoproj.io', 'EventBus'),
    healthy: [has('Configured', 'Deployed')],
    unhealthy: [has('Configured=False')],
  },
  {
    types: of('argoproj.io', 'Sensor'),
    healthy: [has('Deployed')],
    unhealthy: [has('TriggersProvided=False', 'Deployed')],
  },
  {
    types: of('argoproj.io', 'Rollout'),
    healthy: [
      phase('Healthy'),
      status({ phase: 'Paused', pauseConditions: [{ reason: 'BlueGreenPause' }] }),
      oldRollout(2),
      ofWorkload('7'),
    ],
    unchecked: [PAUSED],
    progressing: [
      phase('Progressing', 'Available'),
      status({ phase: 'Paused', pauseConditions: [{ reason: 'InconclusiveAnalysisRun' }] }),
      oldRollout(1),
      ofWorkload('6'),
    ],
    unhealthy: [phase('Degraded'), has('Available', 'Progressing=False/RolloutAborted')],
  },
  {
    types: of('argoproj.io', 'AnalysisRun'),
    healthy: [phase('Successful')],
    progressing: [phase('Running')],
    unhealthy: [phase('Inconclusive')],
  },
  {
    types: of('argoproj.io', 'Experiment'),
    healthy: [phase('Successful'), phase('Running')],
    progressing: [spec({ duration: '1m' }, phase('Running'))],
    unhealthy: [phase('Error')],
  },
  {
    types: of('argoproj.io', 'Workflow'),
    healthy: [phase('Succeeded')],
    unchecked: [SUSPENDED],
    progressing: [phase('Running')],
    unhealthy: [phase('Failed')],
  },
  { types: of('argoproj.io', 'CronWorkflow'), healthy: [NEW, has('SubmissionError')], unhealthy: [has('SpecError')] },
  {
    types: of('cert-manager.io', 'Certificate'),
    healthy: [has('Ready', 'Issuing=False/Failed')],
    unhealthy: [has('Issuing=False/Failed')],
  },
  { types: of('cert-manager.io', 'CertificateRequest'), unhealthy: [has('Denied')] },
  {
    types: ['Bundle.trust.cert-manager.io', 'SealedSecret.bitnami.com'],
    healthy: [has('Synced')],
    progressing: [NEW],
    unhealthy: [has('Synced=False')],
  },
  {
    types: of('postgresql.cnpg.io', 'Cluster'),
    healthy: [phase('Cluster in healthy state', 'Ready'), phase('Waiting for user action')],
    unchecked: [annotated('cnpg.io/hibernation', 'on'), annotated('cnpg.io/fencedInstances', '["*"]')],
    progressing: [phase('Creating a new replica'), annotated('cnpg.io/fencedInstances', '[]')],
    unhealthy: [phase('Invalid cluster definition'), phase('Cluster in healthy state', 'Ready=False')],
  },
  {
    types: of('postgresql.cnpg.io', 'Database'),
    healthy: [status({ applied: true }), status({ message: 'waiting for the cluster to become primary' })],
    progressing: [status({ applied: false })],
  },
  { types: of('postgresql.cnpg.io', 'Backup'), healthy: [phase('completed')], unhealthy: [phase('failed')] },
  {
    types: of('cluster.x-k8s.io', 'Cluster'),
    healthy: [phase('Provisioned', 'Ready'), phase('Provisioned', 'Available=False')],
    unchecked: [PAUSED, annotated('cluster.x-k8s.io/paused', '')],
    progressing: [phase('Provisioning')],
    unhealthy: [phase('Failed'), phase('Provisioned', 'ControlPlaneInitialized=False')],
  },
  {
    types: of('cluster.x-k8s.io', 'MachineDeployment', 'MachinePool'),
    healthy: [phase('Running')],
    progressing: [phase('ScalingUp')],
    unhealthy: [phase('Failed')],
  },
  {
    types: of('cluster.x-k8s.io', 'MachineHealthCheck'),
    healthy: [status({ currentHealthy: 2, expectedMachines: 2 }), NEW],
    progressing: [status({ expectedMachines: 2 })],
  },
  {
    types: of('controlplane.cluster.x-k8s.io', 'KubeadmControlPlane'),
    healthy: [READY, has('Available')],
    unhealthy: [has('Available', 'Ready=False')],
  },
  {
    types: of('core.cnrm.cloud.google.com', 'ConfigConnector'),
    healthy: [status({ healthy: true })],
    progressing: [NEW, status({ healthy: false })],
  },
  {
    types: of('customize.core.cnrm.cloud.google.com', 'ControllerResource'),
    healthy: [NEW, status({ healthy: true })],
    progressing: [status({ healthy: false })],
  },
  {
    types: of('pkg.crossplane.io', 'Function'),
    healthy: [has('Healthy', 'Installed')],
    unchecked: [spec({ revisionActivationPolicy: 'Manual' })],
    unhealthy: [has('Healthy', 'Installed=False')],
  },
  {
    types: of('pkg.crossplane.io', 'ProviderRevision'),
    healthy: [has('Healthy'), has('RevisionHealthy')],
    unhealthy: [has('RevisionHealthy', 'RuntimeHealthy=False')],
  },
  {
    types: of('apiextensions.crossplane.io', 'CompositeResourceDefinition'),
    healthy: [has('Established')],
    progressing: [NEW, spec({ claimNames: { kind: 'Store' } }, has('Established'))],
  },
  {
    types: ['Release.helm.crossplane.io', 'Subnet.ec2.aws.m.upbound.io'],
    healthy: [managed('Ready', 'Synced')],
    unchecked: [annotated('crossplane.io/paused', 'true')],
    progressing: [
      managed(),
      spec({ forProvider: {}, providerConfigRef: { name: 'default' } }),
      managed('Synced=False/ReconcileError/cannot resolve references: no VPC yet'),
    ],
    unhealthy: [
      managed('Ready', 'Synced=False/ReconcileError/update failed'),
      managed('Ready=False/Creating', 'Synced'),
    ],
  },
  {
    types: ['ProviderConfig.helm.crossplane.io', 'ClusterProviderConfig.gcp.m.upbound.io'],
    unchecked: [NEW, status({ users: 3 })],
    unhealthy: [UNREADY],
  },
  {
    types: of('elasticsearch.k8s.elastic.co', 'Elasticsearch'),
    healthy: [status({ phase: 'Ready', health: 'yellow' })],
    progressing: [status({ phase: 'Ready', health: 'red' })],
    unhealthy: [phase('Invalid')],
  },
  {
    types: of('kibana.k8s.elastic.co', 'Kibana'),
    healthy: [status({ health: 'green' })],
    progressing: [status({ health: 'red' })],
  },
  {
    types: of('external-secrets.io', 'ExternalSecret'),
    healthy: [READY],
    unhealthy: [has('Ready=False/SecretSyncedError')],
  },
  {
    types: of('external-secrets.io', 'ClusterExternalSecret'),
    healthy: [READY],
    unhealthy: [status({ failedNamespaces: [{ namespace: 'shop' }] }, 'Ready')],
  },
  {
    types: [
      ...of('source.toolkit.fluxcd.io', 'GitRepository', 'HelmRepository', 'HelmChart'),
      'Kustomization.kustomize.toolkit.fluxcd.io',
      'HelmRelease.helm.toolkit.fluxcd.io',
      'ImagePolicy.image.toolkit.fluxcd.io',
      'Receiver.notification.toolkit.fluxcd.io',
    ],
    healthy: [READY],
    unchecked: [SUSPENDED],
    progressing: [NEW, has('Ready', 'Reconciling')],
    unhealthy: [has('Stalled'), has('Reconciling', 'Ready=False')],
  },
  {
    types: of('source.toolkit.fluxcd.io', 'HelmRepository'),
    healthy: [spec({ type: 'oci' })],
    unhealthy: [has('FetchFailed'), spec({ type: 'oci' }, UNREADY)],
  },
  { types: of('notification.toolkit.fluxcd.io', 'Alert'), healthy: [NEW, READY], unhealthy: [UNREADY] },
  {
    types: of('gateway.networking.k8s.io', 'GatewayClass'),
    healthy: [has('Accepted')],
    progressing: [has('Accepted=Unknown/Pending')],
    unhealthy: [has('Accepted=False/Unsupported')],
  },
  {
    types: of('gateway.networking.k8s.io', 'Gateway'),
    healthy: [has('Accepted', 'Programmed'), READY],
    unhealthy: [
      has('Programmed=False'),
      status(
        { listeners: [{ conditions: list('ResolvedRefs') }, { conditions: list('ResolvedRefs=False') }] },
        'Programmed',
      ),
    ],
  },
  {
    types: of('gateway.networking.k8s.io', 'HTTPRoute'),
    healthy: [
      route(list('Accepted', 'ResolvedRefs')),
      route([{ type: 'Accepted', status: 'False', observedGeneration: 1 }], list('Accepted')),
      spec({ parentRefs: [{ kind: 'Service', name: 'web' }] }),
    ],
    unchecked: [spec({ rules: [] })],
    progressing: [route()],
    unhealthy: [
      route(list('Accepted'), list('Accepted=False/NotAllowedByListeners')),
      route(list('Accepted', 'ResolvedRefs=False')),
    ],
  },
  {
    types: of('gateway.networking.k8s.io', 'BackendTLSPolicy'),
    healthy: [NEW, status({ ancestors: [] }), policy('Accepted')],
    unhealthy: [policy('Accepted=False')],
  },
  {
    types: of('grafana.integreatly.org', 'Grafana'),
    healthy: [status({ stage: 'complete', stageStatus: 'success' })],
    progressing: [status({ stage: 'pvc', stageStatus: 'failed' })],
  },
  ...['Dashboard', 'Datasource', 'Folder'].map((noun) => ({
    types: of('grafana.integreatly.org', `Grafana${noun}`),
    healthy: [has(`${noun}Synchronized`), status({ hash: 'abc' })],
    unchecked: [SUSPENDED],
    progressing: [has('NoMatchingInstance')],
    unhealthy: [has('InvalidSpec'), status({ hash: 'abc' }, `${noun}Synchronized=False`)],
  })),
  {
    types: of('install.istio.io', 'IstioOperator'),
    healthy: [status({ status: 'HEALTHY' })],
    unchecked: [annotated('install.istio.io/ignoreReconcile', 'true')],
    unhealthy: [status({ status: 'ERROR' })],
  },
  { types: of('jaegertracing.io', 'Jaeger'), healthy: [phase('Running')], unhealthy: [phase('Failed')] },
  {
    types: ['NodePool.karpenter.sh', 'EC2NodeClass.karpenter.k8s.aws'],
    healthy: [READY],
    progressing: [NEW],
    unhealthy: [UNREADY],
  },
  { types: of('karpenter.sh', 'NodePool'), healthy: [{ apiVersion: 'karpenter.sh/v1beta1' }] },
  {
    types: of('keda.sh', 'ScaledObject'),
    healthy: [has('Ready', 'Active=False')],
    unchecked: [annotated('autoscaling.keda.sh/paused-replicas', '0')],
    progressing: [has('Ready', 'Fallback')],
    unhealthy: [UNREADY],
  },
  {
    types: of('k8s.keycloak.org', 'Keycloak'),
    healthy: [has('Ready', 'HasErrors=False')],
    progressing: [has('Ready', 'RollingUpdate')],
    unhealthy: [UNREADY],
  },
  { types: of('k8s.keycloak.org', 'KeycloakRealmImport'), healthy: [has('Done')], progressing: [has('HasErrors')] },
  {
    types: of('kiali.io', 'Kiali'),
    healthy: [has('Running=True/Successful')],
    progressing: [has('Running=True/Running')],
    unhealthy: [has('Failure')],
  },
  {
    types: of('serving.knative.dev', 'Service'),
    healthy: [READY],
    unhealthy: [has('ConfigurationsReady=False/RevisionFailed')],
  },
  { types: of('kyverno.io', 'ClusterPolicy'), healthy: [READY, status({ ready: true })], unhealthy: [UNREADY] },
  {
    types: of('minio.min.io', 'Tenant'),
    healthy: [status({ currentState: 'Initialized' })],
    progressing: [status({ currentState: 'Restarting MinIO' })],
    unhealthy: [status({ currentState: 'Tenant credentials are not set properly' })],
  },
  {
    types: of('operator.openshift.io', 'IngressController'),
    healthy: [has('Available', 'DNSManaged=False')],
    progressing: [has('Available', 'Degraded')],
    unhealthy: [has('Admitted=False')],
  },
  {
    types: of('config.openshift.io', 'ClusterOperator'),
    healthy: [has('Available', 'Degraded=False')],
    progressing: [has('Available', 'Degraded')],
  },
  {
    types: of('machineconfiguration.openshift.io', 'MachineConfigPool'),
    healthy: [has('Updated'), has('Updated=False', 'Updating')],
    unhealthy: [has('Updating', 'Degraded')],
  },
  {
    types: of('monitoring.coreos.com', 'Prometheus'),
    healthy: [has('Available', 'Reconciled')],
    unchecked: [PAUSED],
    progressing: [NEW, has('Available=Degraded')],
    unhealthy: [has('Available', 'Reconciled=False')],
  },
  {
    types: of('rabbitmq.com', 'RabbitmqCluster'),
    healthy: [has('AllReplicasReady', 'ClusterAvailable', 'NoWarnings=False')],
    unhealthy: [has('AllReplicasReady=False', 'ClusterAvailable'), has('ReconcileSuccess=False/Error')],
  },
  {
    types: of('ceph.rook.io', 'CephCluster'),
    healthy: [status({ phase: 'Ready', ceph: { health: 'HEALTH_WARN' } }), phase('Connected')],
    progressing: [status({ phase: 'Ready', ceph: { health: 'HEALTH_ERR' } })],
  },
  { types: of('ceph.rook.io', 'CephObjectStore'), healthy: [phase('Ready')], progressing: [phase('Failure')] },
  { types: of('objectbucket.io', 'ObjectBucketClaim'), healthy: [phase('Bound')], unhealthy: [phase('Failed')] },
  {
    types: of('kafka.strimzi.io', 'Kafka'),
    healthy: [has('Warning', 'Ready')],
    unchecked: [annotated('strimzi.io/pause-reconciliation', 'true')],
    progressing: [has('NotReady=True/Creating')],
    unhealthy: [has('NotReady=True/InvalidResourceException')],
  },
  {
    types: of('kafka.strimzi.io', 'KafkaNodePool'),
    healthy: [NEW, status({ replicas: 3 })],
    progressing: [has('NotReady')],
  },
  {
    types: of('tekton.dev', 'PipelineRun'),
    healthy: [has('Succeeded')],
    unchecked: [spec({ status: 'PipelineRunPending' })],
    progressing: [has('Succeeded=Unknown')],
    unhealthy: [has('Succeeded=False')],
  },
  {
    types: of('triggers.tekton.dev', 'EventListener'),
    healthy: [READY, has('Available')],
    unhealthy: [has('Available', 'Ready=False')],
  },
  {
    types: of('snapshot.storage.k8s.io', 'VolumeSnapshot'),
    healthy: [status({ readyToUse: true })],
    progressing: [status({ readyToUse: false })],
    unhealthy: [status({ error: { message: 'no such class' } })],
  },
  {
    types: of('acid.zalan.do', 'postgresql'),
    healthy: [status({ PostgresClusterStatus: 'Running' })],
    unhealthy: [status({ PostgresClusterStatus: 'CreateFailed' })],
  },
];
