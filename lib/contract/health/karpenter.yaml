# Karpenter, from the CRD schemas of karpenter.sh. A model recalled the conditions and EC2NodeClass, unchecked against
# the source.

# Before v1 a pool or a class may have no conditions.
- &pool
  group: karpenter.sh
  kinds: [NodePool]
  healthy:
    - { condition: Ready }
    - path: apiVersion
      contains: /v1beta1
      also: [{ path: 'status.conditions[*].type', oneOf: [Ready], negate: true }]
- { <<: *pool, group: karpenter.k8s.aws, kinds: [EC2NodeClass] }
- group: karpenter.sh
  kinds: [NodeClaim]
  healthy: [{ condition: Ready }]
