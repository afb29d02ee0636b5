# RabbitMQ's operators, from the cluster operator's conditions and controller, and the topology operator's CRD schemas.
# A model recalled the latter's condition, unchecked against the source.

- group: rabbitmq.com
  kinds: [RabbitmqCluster]
  exempt:
    - { path: metadata.labels.rabbitmq.com/pauseReconciliation, oneOf: ['true'] }
    - { path: spec.replicas, oneOf: ['0'] }
  degraded:
    - { condition: ReconcileSuccess, status: 'False', reasons: [Error, InvalidConfiguration, FailedReconcilePVC] }
  healthy:
    - condition: AllReplicasReady
      also: [{ condition: ClusterAvailable }, { condition: ReconcileSuccess, status: 'False', negate: true }]
# These fail for as long as their broker starts.
- group: rabbitmq.com
  kinds:
    [Binding, Exchange, Federation, OperatorPolicy, Permission, Policy, Queue, SchemaReplication, Shovel, SuperStream,
     TopicPermission, User, Vhost]
  healthy: [{ condition: Ready }]
