# Service of type LoadBalancer, and Ingress: it has an address. Any other Service is ready once it exists.

function judge_address(object, giver,    event) {
  if (size_of(object, "status.loadBalancer.ingress")) return ready("")
  event = last_event(namespace_of(object), uid_of(object), "Fail|Error")
  pending("KI404", "it has no address" (event == "" ? "" : ": " field(event, "message")), \
    "check the cluster's " giver "; if it never gives an address, set gate: false for this object in objectOptions")
  look_at(object)
}

END {
  while (next_object("Service")) {
    if (field(OBJECT, "spec.type") == "LoadBalancer") judge_address(OBJECT, "load balancer controller")
    else ready("")
  }
  while (next_object("Ingress.networking.k8s.io") || next_object("Ingress.extensions"))
    judge_address(OBJECT, "ingress controller and ingressClassName")
}
