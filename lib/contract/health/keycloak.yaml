# The Keycloak operator, from its CRD schemas. A model recalled the conditions, unchecked against the source.

# HasErrors is True while its pods restart for want of their database, so it is only waited out.
- group: k8s.keycloak.org
  kinds: [Keycloak]
  exempt: [{ path: spec.instances, oneOf: ['0'] }]
  progressing: [{ condition: HasErrors }, { condition: RollingUpdate }]
  healthy: [{ condition: Ready }]
- group: k8s.keycloak.org
  kinds: [KeycloakRealmImport]
  progressing: [{ condition: HasErrors }]
  healthy: [{ condition: Done }]
