# Flux, from its shared and source API types and its CRD schemas. A model recalled Stalled, Reconciling and a
# Kustomization's reasons, unchecked against the source.

- group: source.toolkit.fluxcd.io
  kinds: [GitRepository, OCIRepository, Bucket]
  exempt: &suspended [{ path: spec.suspend, oneOf: ['true'] }]
  failed: &stalled [{ condition: Stalled }]
  degraded: &unfetched [{ condition: FetchFailed }]
  progressing: &reconciling [{ condition: Reconciling, also: [{ condition: Ready }] }]
  healthy: [{ condition: Ready }]
- group: source.toolkit.fluxcd.io
  kinds: [HelmRepository]
  exempt: *suspended
  failed: *stalled
  degraded: *unfetched
  progressing: *reconciling
  healthy:
    - { condition: Ready }
    # One of this type is static, and has a status only from older controllers.
    - { path: spec.type, oneOf: [oci], also: [&not-unready { condition: Ready, status: 'False', negate: true }] }
- group: kustomize.toolkit.fluxcd.io
  kinds: [Kustomization]
  exempt: *suspended
  failed: *stalled
  degraded: [{ condition: Ready, status: 'False', reasons: [BuildFailed] }]
  progressing: *reconciling
  healthy: [{ condition: Ready }]
# These are often not ready only because of another object, so they are waited for until Flux gives up.
- &plain
  group: helm.toolkit.fluxcd.io
  kinds: [HelmRelease]
  exempt: *suspended
  failed: *stalled
  progressing: *reconciling
  healthy: [{ condition: Ready }]
- { <<: *plain, group: source.toolkit.fluxcd.io, kinds: [HelmChart] }
- { <<: *plain, group: image.toolkit.fluxcd.io, kinds: [ImageRepository, ImagePolicy, ImageUpdateAutomation] }
- { <<: *plain, group: notification.toolkit.fluxcd.io, kinds: [Receiver] }
# These have had no status since v1beta3.
- group: notification.toolkit.fluxcd.io
  kinds: [Alert, Provider]
  exempt: *suspended
  healthy: [*not-unready]
