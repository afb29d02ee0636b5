# cert-manager, from its API types, CRD schemas and controllers. A model recalled the condition of trust-manager's
# Bundle, unchecked against the source.

# An issuer that lacks its Secret may be waiting for a Certificate to make it.
- group: cert-manager.io
  kinds: [Issuer, ClusterIssuer]
  degraded: [{ condition: Ready, status: 'False', reasons: [ErrRegisterACMEAccount, ErrVerifyACMEAccount] }]
  healthy: [{ condition: Ready }]
# A renewal that fails leaves a certificate that is still good.
- group: cert-manager.io
  kinds: [Certificate]
  degraded: [{ condition: Issuing, status: 'False', also: [{ condition: Ready, negate: true }] }]
  healthy: [{ condition: Ready }]
- group: cert-manager.io
  kinds: [CertificateRequest]
  failed:
    - { condition: Ready, status: 'False', reasons: [Failed, Denied] }
    - { condition: Denied }
    - { condition: InvalidRequest }
  healthy: [{ condition: Ready }]
- group: trust.cert-manager.io
  kinds: [Bundle]
  healthy: [{ condition: Synced }]
