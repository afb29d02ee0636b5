# OpenShift's Route: a router has admitted it. Each router keeps its own entry, and there is no condition at the top.

function judge_route(route,    i, entry, admitted, refusal, holder) {
  for (i = 0; i < size_of(route, "status.ingress"); i++) {
    entry = subtree(route, "status.ingress." i)
    # An entry for a host that the Route no longer has is stale.
    if (has_field(route, "spec.host") && field(entry, "host") != field(route, "spec.host") &&
      !has_field(route, "spec.subdomain")) continue
    admitted = element_with(entry, "conditions", "type", "Admitted")
    if (field(admitted, "status") == "True") return ready("")
    if (field(admitted, "status") == "False")
      refusal = "router " field(entry, "routerName") " refused it: " condition_text(admitted)
  }
  if (match(refusal, /route [^ ]+ already exposes/)) holder = substr(refusal, RSTART + 6, RLENGTH - 22)
  if (holder != "")
    hopeless("KI405", refusal, "choose another host, or if the code no longer declares that Route, remove it: " \
      command_in(namespace_of(route)) " delete route " holder)
  else if (refusal ~ /ExternalCertificate/)
    suspect("KI405", "certificate", refusal,
      "create the Secret, and a Role and RoleBinding by which the router may read it")
  else if (refusal != "") hopeless("KI405", refusal, "correct the host or the TLS settings")
  else suspect("KI405", "router", "no router has admitted it",
    "check that a router runs, and that its selectors match this Route and namespace")
  look_at(route)
}

END { while (next_object("Route.route.openshift.io")) judge_route(OBJECT) }
