# The Kiali operator, which has the conditions of every Ansible operator. A model recalled them, unchecked against the
# source.

- group: kiali.io
  kinds: [Kiali]
  degraded: [{ condition: Failure }]
  healthy: [{ condition: Successful }, { condition: Running, reasons: [Successful] }]
