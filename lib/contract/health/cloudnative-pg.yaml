# CloudNativePG, from its API types, annotations and CRD schemas.

- group: postgresql.cnpg.io
  kinds: [Cluster]
  exempt:
    - { path: metadata.annotations.cnpg.io/hibernation, oneOf: ['on'] }
    - { path: metadata.annotations.cnpg.io/reconciliationLoop, oneOf: [disabled] }
    - { path: metadata.annotations.cnpg.io/fencedInstances, contains: '"' }
  degraded:
    - path: status.phase
      oneOf:
        - Cluster is unrecoverable and needs manual intervention
        - Cluster has incomplete or invalid image catalog
        - Invalid cluster definition
        - Unable to create required cluster objects
  healthy:
    - path: status.phase
      oneOf: [Cluster in healthy state]
      also: [{ condition: Ready, status: 'False', negate: true }]
    # It serves, and puts off a restart because it was told to.
    - { path: status.phase, oneOf: [Waiting for user action, Cluster upgrade delayed] }
  messagePaths: [status.phaseReason]
- group: postgresql.cnpg.io
  kinds: [Database, Publication, Subscription]
  healthy:
    - { path: status.applied, oneOf: ['true'] }
    # On a replica cluster it is applied only after a promotion.
    - { path: status.message, contains: waiting for the cluster to become primary }
- group: postgresql.cnpg.io
  kinds: [Backup]
  failed: [{ path: status.phase, oneOf: [failed] }]
  degraded: [{ path: status.phase, oneOf: [walArchivingFailing, invalid backup definition] }]
  healthy: [{ path: status.phase, oneOf: [completed] }]
  messagePaths: [status.error]
- group: postgresql.cnpg.io
  kinds: [ImageCatalog, ClusterImageCatalog]
  statusless: true
