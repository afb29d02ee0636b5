# Argo Rollouts, from its API types and the way its controller works out a phase.

- group: argoproj.io
  kinds: [Rollout]
  exempt: [{ path: spec.paused, oneOf: ['true'] }]
  degraded:
    - { condition: InvalidSpec }
    - { condition: Progressing, status: 'False', reasons: [RolloutAborted, ProgressDeadlineExceeded] }
    - { path: status.phase, oneOf: [Degraded] }
  progressing:
    - path: status.workloadObservedGeneration
      atLeastPath: metadata.annotations.rollout.argoproj.io/workload-generation
      negate: true
      also: [{ path: status.workloadObservedGeneration }]
  healthy:
    - { path: status.phase, oneOf: [Healthy] }
    # A pause that the strategy declares may last until a person promotes it.
    - { path: 'status.pauseConditions[*].reason', oneOf: [CanaryPauseStep, BlueGreenPause] }
    # Before 1.0 there is no phase.
    - condition: Available
      also:
        - { path: status.phase, negate: true }
        - { path: status.updatedReplicas, atLeastPath: spec.replicas }
        - { path: status.updatedReplicas, atLeastPath: status.replicas }
        - { path: status.availableReplicas, atLeastPath: status.updatedReplicas }
- group: argoproj.io
  kinds: [AnalysisRun]
  failed: &ended-badly [{ path: status.phase, oneOf: [Failed, Error, Inconclusive] }]
  healthy: [&successful { path: status.phase, oneOf: [Successful] }]
- group: argoproj.io
  kinds: [Experiment]
  failed: *ended-badly
  healthy:
    - *successful
    # With no duration and no analysis that ends it, it runs until it is stopped.
    - path: status.phase
      oneOf: [Running]
      also:
        - { path: spec.duration, negate: true }
        - { path: 'spec.analyses[*].requiredForCompletion', oneOf: ['true'], negate: true }
- group: argoproj.io
  kinds: [AnalysisTemplate, ClusterAnalysisTemplate]
  statusless: true
