# Config Connector, from its page "Monitoring your resources" and its CRD schemas.

- group: '*.cnrm.cloud.google.com'
  kinds: ['*']
  degraded: [{ condition: Ready, status: 'False', reasons: [UpdateFailed, DependencyInvalid] }]
  healthy: [{ condition: Ready }]
# It is not healthy while its pods start.
- group: core.cnrm.cloud.google.com
  kinds: [ConfigConnector, ConfigConnectorContext]
  healthy: [{ path: status.healthy, oneOf: ['true'] }]
  messagePaths: ['status.errors[*]']
# These get a status only once there is a ConfigConnector to customize.
- group: customize.core.cnrm.cloud.google.com
  kinds: ['*']
  healthy: [{ path: status.healthy, oneOf: ['false'], negate: true }]
  messagePaths: ['status.errors[*]']
- group: core.cnrm.cloud.google.com
  kinds: [ServiceMapping]
  statusless: true
