# Zalando's Postgres operator, from its API types.

- group: acid.zalan.do
  kinds: [postgresql]
  degraded: [{ path: status.PostgresClusterStatus, oneOf: [CreateFailed, UpdateFailed, SyncFailed, Invalid] }]
  healthy: [{ path: status.PostgresClusterStatus, oneOf: [Running] }]
- group: acid.zalan.do
  kinds: [OperatorConfiguration]
  statusless: true
