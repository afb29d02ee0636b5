# Knative, from its CRD schemas and Serving's API types. A model recalled that each kind sums itself up in Ready,
# unchecked against the source.

- group: serving.knative.dev
  kinds: [Service, Configuration]
  degraded:
    - { condition: Ready, status: 'False', reasons: [RevisionFailed] }
    - { condition: ConfigurationsReady, status: 'False', reasons: [RevisionFailed] }
  healthy: [{ condition: Ready }]
# Ready is False for these while what they name is missing, or their pods start.
- { group: serving.knative.dev, kinds: [Route, Revision, DomainMapping], healthy: &ready [{ condition: Ready }] }
- { group: eventing.knative.dev, kinds: [Broker, Trigger], healthy: *ready }
- { group: messaging.knative.dev, kinds: [Channel, Subscription], healthy: *ready }
- { group: sources.knative.dev, kinds: [ApiServerSource, ContainerSource, PingSource, SinkBinding], healthy: *ready }
- { group: flows.knative.dev, kinds: [Parallel, Sequence], healthy: *ready }
- { group: operator.knative.dev, kinds: [KnativeServing, KnativeEventing], healthy: *ready }
