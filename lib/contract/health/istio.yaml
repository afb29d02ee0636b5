# Istio, from the CRD schemas of its configuration. A model recalled IstioOperator's status and annotation, unchecked
# against the source.

- group: install.istio.io
  kinds: [IstioOperator]
  exempt: [{ path: metadata.annotations.install.istio.io/ignoreReconcile, oneOf: ['true'] }]
  degraded: [{ path: status.status, oneOf: [ERROR] }]
  healthy: [{ path: status.status, oneOf: [HEALTHY] }]
# Their schemas allow a status, which istiod does not write unless its analysis is turned on.
- group: networking.istio.io
  kinds: [DestinationRule, EnvoyFilter, Gateway, ProxyConfig, ServiceEntry, Sidecar, VirtualService, WorkloadGroup]
  statusless: true
- group: security.istio.io
  kinds: [AuthorizationPolicy, PeerAuthentication, RequestAuthentication]
  statusless: true
- group: telemetry.istio.io
  kinds: [Telemetry]
  statusless: true
- group: extensions.istio.io
  kinds: [WasmPlugin]
  statusless: true
