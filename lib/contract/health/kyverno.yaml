# Kyverno, from its CRD schemas. A model recalled the condition, unchecked against the source.

- group: kyverno.io
  kinds: [Policy, ClusterPolicy]
  healthy:
    - { condition: Ready }
    # Older releases have only the flag.
    - { path: status.ready, oneOf: ['true'], also: [{ path: status.conditions, negate: true }] }
- group: kyverno.io
  kinds: [PolicyException]
  statusless: true
