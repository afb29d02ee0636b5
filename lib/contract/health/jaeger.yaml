# The Jaeger operator, from its API types.

- group: jaegertracing.io
  kinds: [Jaeger]
  degraded: [{ path: status.phase, oneOf: [Failed] }]
  healthy: [{ path: status.phase, oneOf: [Running] }]
