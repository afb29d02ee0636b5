# Elastic Cloud on Kubernetes, from its CRD schemas. A model recalled the values and the annotation, unchecked against
# the source.

# Yellow is for good where an index has more replicas than there are nodes to hold them, as on a single node.
- group: elasticsearch.k8s.elastic.co
  kinds: [Elasticsearch]
  exempt: &unmanaged [{ path: metadata.annotations.eck.k8s.elastic.co/managed, oneOf: ['false'] }]
  degraded: [{ path: status.phase, oneOf: [Invalid] }]
  healthy: [{ path: status.phase, oneOf: [Ready], also: [{ path: status.health, oneOf: [green, yellow] }] }]
  messagePaths: ['status.conditions[*].message']
- group: kibana.k8s.elastic.co
  kinds: [Kibana]
  exempt: *unmanaged
  healthy: [{ path: status.health, oneOf: [green] }]
