# Rook, from its API types. A model recalled Ceph's words for health and the phases of ObjectBucketClaim, unchecked
# against the source.

# HEALTH_WARN passes: a sound cluster has it for a pool with no replica, or for a daemon that crashed days ago.
- group: ceph.rook.io
  kinds: [CephCluster]
  healthy:
    - path: status.phase
      oneOf: [Ready, Connected]
      also: [{ path: status.ceph.health, oneOf: [HEALTH_ERR], negate: true }]
# Its phase is Failure for as long as the cluster has no storage to give it.
- group: ceph.rook.io
  kinds: [CephObjectStore]
  healthy: [{ path: status.phase, oneOf: [Ready, Connected] }]
- group: objectbucket.io
  kinds: [ObjectBucketClaim]
  degraded: [{ path: status.phase, oneOf: [Failed] }]
  healthy: [{ path: status.phase, oneOf: [Bound] }]
