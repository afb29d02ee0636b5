# Traefik, from its CRD schemas.

- &configuration
  group: traefik.io
  kinds:
    [IngressRoute, IngressRouteTCP, IngressRouteUDP, Middleware, MiddlewareTCP, ServersTransport, ServersTransportTCP,
     TLSOption, TLSStore, TraefikService]
  statusless: true
- { <<: *configuration, group: traefik.containo.us }
