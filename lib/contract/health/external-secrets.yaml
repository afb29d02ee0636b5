# External Secrets, from its API types and CRD schemas.

# A store is not valid while its server starts, which the same step may be installing.
- group: external-secrets.io
  kinds: [SecretStore, ClusterSecretStore]
  healthy: [{ condition: Ready }]
- group: external-secrets.io
  kinds: [ExternalSecret, PushSecret]
  degraded: [{ condition: Ready, status: 'False', reasons: [SecretSyncedError, Errored] }]
  healthy: [{ condition: Ready }]
- group: external-secrets.io
  kinds: [ClusterExternalSecret, ClusterPushSecret]
  degraded: [{ path: 'status.failedNamespaces[*].namespace' }]
  healthy: [{ condition: Ready }]
  messagePaths: ['status.failedNamespaces[*].reason']
- group: generators.external-secrets.io
  kinds:
    [ACRAccessToken, ClusterGenerator, ECRAuthorizationToken, Fake, GCRAccessToken, GithubAccessToken, Password,
     STSSessionToken, UUID, VaultDynamicSecret, Webhook]
  statusless: true
