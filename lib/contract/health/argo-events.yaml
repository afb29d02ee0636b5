# Argo Events, from its API types and reconcilers.

- group: argoproj.io
  kinds: [EventBus]
  degraded: [{ condition: Configured, status: 'False' }, { condition: Deployed, status: 'False' }]
  healthy: [{ condition: Deployed, also: [{ condition: Configured }] }]
# Deployed is False while these wait for their bus.
- group: argoproj.io
  kinds: [EventSource, Sensor]
  degraded:
    - { condition: SourcesProvided, status: 'False' }
    - { condition: DependenciesProvided, status: 'False' }
    - { condition: TriggersProvided, status: 'False' }
  healthy: [{ condition: Deployed }]
