# Cluster API, from the phases in its API types and from its CRD schemas. A model recalled the conditions, unchecked
# against the source.

# Available, of v1beta2, is not asked for: it needs the network plugin, which a later step often installs.
- group: cluster.x-k8s.io
  kinds: [Cluster]
  exempt: &paused
    - { path: spec.paused, oneOf: ['true'] }
    - { path: metadata.annotations.cluster.x-k8s.io/paused, oneOf: ['', 'true'] }
    - { condition: Paused }
  degraded: &failed [{ path: status.phase, oneOf: [Failed] }]
  healthy:
    - path: status.phase
      oneOf: [Provisioned]
      also:
        - { condition: Ready, status: 'False', negate: true }
        - { condition: InfrastructureReady, status: 'False', negate: true }
        - { condition: ControlPlaneInitialized, status: 'False', negate: true }
  messagePaths: &messages [status.failureMessage, 'status.conditions[*].message']
- group: cluster.x-k8s.io
  kinds: [Machine, MachineDeployment]
  exempt: *paused
  degraded: *failed
  healthy: [&running { path: status.phase, oneOf: [Running] }]
  messagePaths: *messages
- group: cluster.x-k8s.io
  kinds: [MachinePool]
  exempt: *paused
  degraded: *failed
  # Scaling is the phase of a pool whose size an autoscaler outside Cluster API sets.
  healthy: [*running, { path: status.phase, oneOf: [Scaling] }]
  messagePaths: *messages
# It passes with no status, as it has none until its Cluster is there.
- group: cluster.x-k8s.io
  kinds: [MachineHealthCheck]
  exempt: *paused
  healthy: [{ path: status.currentHealthy, atLeastPath: status.expectedMachines }]
- group: controlplane.cluster.x-k8s.io
  kinds: [KubeadmControlPlane]
  exempt: *paused
  degraded: [{ path: status.failureMessage }]
  healthy:
    - { condition: Ready }
    - { condition: Available, also: [{ condition: Ready, status: 'False', negate: true }] }
- group: controlplane.cluster.x-k8s.io
  kinds: [KubeadmControlPlaneTemplate]
  statusless: true
- group: bootstrap.cluster.x-k8s.io
  kinds: [KubeadmConfigTemplate]
  statusless: true
