# The OpenTelemetry operator, from its CRD schemas and the code that writes a collector's status.

# OpenTelemetryCollector is left to the convention, which can read its count of replicas, "2/3", as no test can.
- group: opentelemetry.io
  kinds: [Instrumentation]
  statusless: true
