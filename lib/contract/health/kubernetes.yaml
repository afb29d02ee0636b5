# Kubernetes' own kinds that need no code, from their API types.

# A budget may select pods of a later step, or allow no disruption by design, so it need only have been seen. While its
# sync fails, its observedGeneration stands still.
- group: policy
  kinds: [PodDisruptionBudget]
  exempt: [{ path: 'status.conditions[*].reason', oneOf: [SyncFailed] }]
  healthy: [{ path: status.observedGeneration }]
