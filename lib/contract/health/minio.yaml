# The MinIO operator, from the states that its controller defines.

- group: minio.min.io
  kinds: [Tenant]
  degraded:
    - path: status.currentState
      oneOf:
        - Statefulset not controlled by operator
        - Another MinIO Tenant already exists in the namespace
        - Tenant credentials are not set properly
        - Different versions across MinIO Pools
        - Pool Decommissioning Not Allowed
  healthy: [{ path: status.currentState, oneOf: [Initialized] }]
