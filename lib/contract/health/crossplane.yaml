# Crossplane, from its packages' API types, its managed reconciler and its CRD schemas. A model recalled the conditions
# of definitions and managed resources, and the ways to pause, unchecked against the source.

# A package is unhealthy for as long as its image is being pulled.
- group: pkg.crossplane.io
  kinds: [Provider, Configuration, Function]
  exempt:
    - &paused { path: metadata.annotations.crossplane.io/paused, oneOf: ['true'] }
    - { path: spec.revisionActivationPolicy, oneOf: [Manual] }
  healthy: [{ condition: Healthy, also: [{ condition: Installed }] }]
- group: pkg.crossplane.io
  kinds: [ProviderRevision, ConfigurationRevision, FunctionRevision]
  exempt: [*paused, { path: spec.desiredState, oneOf: [Inactive] }]
  healthy:
    - { condition: RevisionHealthy, also: [{ condition: RuntimeHealthy, status: 'False', negate: true }] }
    - { condition: Healthy }
- group: pkg.crossplane.io
  kinds: [ControllerConfig, DeploymentRuntimeConfig, ImageConfig]
  statusless: true
- group: apiextensions.crossplane.io
  kinds: [CompositeResourceDefinition]
  exempt: [*paused]
  healthy:
    - { condition: Established, also: [{ condition: Offered }] }
    - { condition: Established, also: [{ path: spec.claimNames, negate: true }] }
- group: apiextensions.crossplane.io
  kinds: [Composition, EnvironmentConfig]
  statusless: true
# The providers' groups. A managed resource is known by its spec, and only of one is a status due: a ProviderConfig and
# the like are unchecked unless they report a fault.
- &providers
  group: '*.crossplane.io'
  kinds: ['*']
  exempt:
    - *paused
    - { condition: Synced, status: 'False', reasons: [ReconcilePaused] }
    - path: spec.forProvider
      negate: true
      also:
        - { path: spec.providerConfigRef, negate: true }
        - { path: 'status.conditions[*].type', oneOf: [Ready, Synced], negate: true }
        - { condition: Healthy, status: 'False', negate: true }
  degraded:
    - condition: Synced
      status: 'False'
      reasons: [ReconcileError]
      also:
        # Both are usual for as long as another resource is being made.
        - { condition: Synced, status: 'False', contains: cannot resolve references, negate: true }
        - { condition: Synced, status: 'False', contains: connect failed, negate: true }
        - { path: spec.forProvider }
  progressing: [{ condition: Synced, status: 'False' }]
  healthy: [{ condition: Ready }]
- { <<: *providers, group: '*.upbound.io' }
