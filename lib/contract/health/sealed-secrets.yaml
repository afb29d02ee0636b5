# Sealed Secrets, from its API types and its controller's flags.

# A controller run with --update-status=false writes none, and needs a statusless rule in healthRules.
- group: bitnami.com
  kinds: [SealedSecret]
  degraded: [{ condition: Synced, status: 'False' }]
  healthy: [{ condition: Synced }]
