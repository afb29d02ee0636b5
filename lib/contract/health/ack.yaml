# AWS Controllers for Kubernetes, from the condition types of its runtime.

- group: '*.services.k8s.aws'
  kinds: ['*']
  # Terminal is never retried, but it names no generation, so it may still stand just after the spec was corrected.
  degraded: [{ condition: ACK.Terminal }]
  progressing: [{ condition: ACK.Recoverable }]
  healthy: [{ condition: ACK.ResourceSynced }]
