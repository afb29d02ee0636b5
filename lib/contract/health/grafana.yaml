# The Grafana operator, from its API types, its CRD schemas and its controllers' conditions.

- group: grafana.integreatly.org
  kinds: [Grafana]
  exempt: &suspended [{ path: spec.suspend, oneOf: ['true'] }]
  healthy: [{ path: status.stageStatus, oneOf: [success], also: [{ path: status.stage, oneOf: [complete] }] }]
  messagePaths: [status.lastMessage]
# Applying fails for as long as Grafana starts. Early releases of version 5 note a hash and have no conditions.
- &content
  group: grafana.integreatly.org
  kinds: [GrafanaDashboard]
  exempt: *suspended
  degraded: [{ condition: InvalidSpec }]
  progressing: [{ condition: NoMatchingInstance }, { path: status.NoMatchingInstances, oneOf: ['true'] }]
  healthy:
    - { condition: DashboardSynchronized }
    - &hashed
      path: status.hash
      also: [{ path: status.conditions, negate: true }, { path: status.lastMessage, negate: true }]
  messagePaths: [status.lastMessage]
- { <<: *content, kinds: [GrafanaDatasource], healthy: [{ condition: DatasourceSynchronized }, *hashed] }
- { <<: *content, kinds: [GrafanaFolder], healthy: [{ condition: FolderSynchronized }, *hashed] }
