# What the quick start copies. The demo and the tests put these made-up objects in the sandbox first.
apiVersion: v1
kind: ConfigMap
metadata:
  name: ibmcloud-config
  namespace: default
data:
  CLUSTER_NAME: sandbox
  REGION: us-south
---
apiVersion: v1
kind: Secret
metadata:
  name: all-icr-io
  namespace: default
type: kubernetes.io/dockerconfigjson
stringData:
  .dockerconfigjson: '{"auths": {"local.test": {"username": "demo", "password": "not-a-real-password"}}}'
