# The Prometheus operator, from its API types and CRD schemas.

# Alertmanager and ThanosRuler have the same conditions, but got them later. They are left to the convention, which
# reads those and does not wait for a status that an older operator never writes.
- group: monitoring.coreos.com
  kinds: [Prometheus, PrometheusAgent]
  exempt: [{ path: spec.paused, oneOf: ['true'] }, { path: spec.replicas, oneOf: ['0'] }]
  degraded: [{ condition: Reconciled, status: 'False' }]
  healthy: [{ condition: Available }]
# Behind a feature gate, some list the servers that have chosen them. One that none has chosen is sound.
- group: monitoring.coreos.com
  kinds: [ServiceMonitor, PodMonitor, Probe, ScrapeConfig, PrometheusRule, AlertmanagerConfig]
  statusless: true
