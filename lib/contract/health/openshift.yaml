# OpenShift, from openshift/api. A model recalled IngressController's conditions, unchecked against the source.

# It is Degraded for as long as its load balancer and DNS records are being made, so that is only waited out.
- group: operator.openshift.io
  kinds: [IngressController]
  exempt: [{ path: spec.replicas, oneOf: ['0'] }]
  degraded: [{ condition: Admitted, status: 'False' }]
  progressing: [{ condition: Degraded }]
  healthy:
    - condition: Available
      also: [{ condition: DeploymentReplicasAllAvailable, status: 'False', negate: true }]
- group: config.openshift.io
  kinds: [ClusterOperator]
  healthy: [{ condition: Available, also: [{ condition: Degraded, negate: true }] }]
# An update reboots the nodes one by one and can take hours, so it is not waited for.
- group: machineconfiguration.openshift.io
  kinds: [MachineConfigPool]
  exempt: [{ path: spec.paused, oneOf: ['true'] }]
  degraded: [{ condition: NodeDegraded }, { condition: Degraded }]
  healthy: [{ condition: Updated }, { condition: Updating }]
- { group: machineconfiguration.openshift.io, kinds: [MachineConfig], statusless: true }
- group: console.openshift.io
  kinds:
    [ConsoleCLIDownload, ConsoleExternalLogLink, ConsoleLink, ConsoleNotification, ConsolePlugin, ConsoleQuickStart,
     ConsoleSample, ConsoleYAMLSample]
  statusless: true
- { group: config.openshift.io, kinds: [ImageDigestMirrorSet, ImageTagMirrorSet], statusless: true }
- { group: operator.openshift.io, kinds: [ImageContentSourcePolicy], statusless: true }
- { group: security.openshift.io, kinds: [SecurityContextConstraints], statusless: true }
- { group: oauth.openshift.io, kinds: [OAuthClient], statusless: true }
- { group: template.openshift.io, kinds: [Template], statusless: true }
- { group: user.openshift.io, kinds: [Group], statusless: true }
