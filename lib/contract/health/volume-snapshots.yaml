# CSI volume snapshots, from their CRD schemas.

- group: snapshot.storage.k8s.io
  kinds: [VolumeSnapshot, VolumeSnapshotContent]
  degraded: [{ path: status.error.message, also: [{ path: status.readyToUse, oneOf: ['true'], negate: true }] }]
  healthy: [{ path: status.readyToUse, oneOf: ['true'] }]
- group: snapshot.storage.k8s.io
  kinds: [VolumeSnapshotClass]
  statusless: true
