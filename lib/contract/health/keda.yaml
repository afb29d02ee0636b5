# KEDA, from its condition types and CRD schemas. A model recalled the annotations, unchecked against the source.

# It is not ready while its target or its source of metrics is missing. Active only says whether there is load.
- group: keda.sh
  kinds: [ScaledObject, ScaledJob]
  exempt:
    - { path: metadata.annotations.autoscaling.keda.sh/paused, oneOf: ['true'] }
    - { path: metadata.annotations.autoscaling.keda.sh/paused-replicas }
  healthy: [{ condition: Ready, also: [{ condition: Fallback, negate: true }] }]
# Their status only lists what uses them.
- group: keda.sh
  kinds: [TriggerAuthentication, ClusterTriggerAuthentication]
  statusless: true
