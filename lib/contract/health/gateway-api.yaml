# Gateway API, from its API types and CRD schemas.

- group: gateway.networking.k8s.io
  kinds: [GatewayClass]
  degraded: [{ condition: Accepted, status: 'False', reasons: [InvalidParameters, Unsupported] }]
  healthy: [{ condition: Accepted }]
# A listener's ResolvedRefs is False until its certificate has been issued, so that is only waited for.
- group: gateway.networking.k8s.io
  kinds: [Gateway]
  degraded: [{ condition: Accepted, status: 'False', reasons: [Invalid, InvalidParameters, UnsupportedAddress] }]
  healthy:
    - condition: Programmed
      also: &gateway-parts
        - { condition: Accepted, status: 'False', negate: true }
        - { condition: ResolvedRefs, status: 'False', negate: true }
        - { condition: Accepted, path: &listeners 'status.listeners[*].conditions', status: 'False', negate: true }
        - { condition: ResolvedRefs, path: *listeners, status: 'False', negate: true }
    # Older controllers report Ready in its place.
    - { condition: Ready, also: *gateway-parts }
# Controllers leave the entries of former parents behind, so one current entry is enough if no current one is False.
- group: gateway.networking.k8s.io
  kinds: [HTTPRoute, GRPCRoute, TLSRoute, TCPRoute, UDPRoute]
  # Another route may delegate to one that names no parent.
  exempt: [{ path: spec.parentRefs, negate: true, also: [{ path: status.parents, negate: true }] }]
  degraded:
    - condition: Accepted
      path: &parents 'status.parents[*].conditions'
      status: 'False'
      reasons: [NotAllowedByListeners, NoMatchingListenerHostname, UnsupportedValue, IncompatibleFilters]
  healthy:
    - condition: Accepted
      path: *parents
      also:
        - { condition: Accepted, path: *parents, status: 'False', negate: true }
        - { condition: ResolvedRefs, path: *parents, status: 'False', negate: true }
        - { condition: Programmed, path: *parents, status: 'False', negate: true }
    # Not every mesh writes a status.
    - { path: 'spec.parentRefs[*].kind', oneOf: [Service], every: true, also: [{ path: status.parents, negate: true }] }
# It has no ancestor until a route uses its Service.
- group: gateway.networking.k8s.io
  kinds: [BackendTLSPolicy]
  healthy:
    - condition: Accepted
      path: &ancestors 'status.ancestors[*].conditions'
      also:
        - { condition: Accepted, path: *ancestors, status: 'False', negate: true }
        - { condition: ResolvedRefs, path: *ancestors, status: 'False', negate: true }
    - { path: status.ancestors, negate: true }
- group: gateway.networking.k8s.io
  kinds: [ReferenceGrant]
  statusless: true
