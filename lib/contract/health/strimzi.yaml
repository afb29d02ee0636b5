# Strimzi, from its CRD schemas and the docs on pausing. A model recalled the reasons, unchecked against the source.

# NotReady is also what a new cluster, and all that waits for it, reports.
- group: kafka.strimzi.io
  kinds: [Kafka, KafkaBridge, KafkaConnect, KafkaConnector, KafkaMirrorMaker, KafkaMirrorMaker2, KafkaTopic, KafkaUser]
  exempt: [{ path: metadata.annotations.strimzi.io/pause-reconciliation, oneOf: ['true'] }]
  degraded: [{ condition: NotReady, reasons: [InvalidResourceException, InvalidConfigurationException] }]
  progressing: [{ condition: NotReady }]
  healthy: [{ condition: Ready }]
# It has no status until its Kafka is there, and never a Ready.
- group: kafka.strimzi.io
  kinds: [KafkaNodePool]
  healthy: [{ condition: NotReady, negate: true }]
