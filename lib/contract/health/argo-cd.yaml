# Argo CD and its operator, from their CRD schemas. A model recalled the phases and conditions of Application and
# ApplicationSet, unchecked against the source.

- group: argoproj.io
  kinds: [Application]
  exempt:
    - { path: metadata.annotations.argocd.argoproj.io/skip-reconcile, oneOf: ['true'] }
    # One that a person syncs need only have been compared. An empty `automated` cannot be told from none.
    - path: spec.syncPolicy.automated
      negate: true
      also: &unsynced
        - { path: status.sync.status, oneOf: [OutOfSync] }
        - { path: status.operationState, negate: true }
    - { path: spec.syncPolicy.automated.enabled, oneOf: ['false'], also: *unsynced }
  degraded: [{ path: 'status.conditions[*].type', oneOf: [InvalidSpecError, ComparisonError] }]
  healthy:
    - path: status.health.status
      oneOf: &settled [Healthy, Suspended]
      also: [{ path: status.sync.status, oneOf: [Synced] }]
    # Many a sound application drifts at once after each sync.
    - path: status.health.status
      oneOf: *settled
      also: [{ path: status.operationState.phase, oneOf: [Succeeded] }]
  messagePaths: ['status.conditions[*].message', status.health.message, status.operationState.message]
- group: argoproj.io
  kinds: [ApplicationSet]
  degraded: [{ condition: ErrorOccurred }]
  progressing: [{ condition: RolloutProgressing }]
  healthy: [{ condition: ResourcesUpToDate }]
- group: argoproj.io
  kinds: [ArgoCD]
  degraded: [{ path: status.phase, oneOf: [Failed] }]
  healthy: [{ path: status.phase, oneOf: [Available] }]
  messagePaths: ['status.conditions[*].message']
- group: argoproj.io
  kinds: [AppProject]
  statusless: true
