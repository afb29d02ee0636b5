# CatalogSource: OLM's connection to it is READY. The status has no generation, so after an edit it is trusted only once
# it names the new address, or a pod runs the new image.

function catalog_state(source) {
  return append("its connection is " field_or(source, "status.connectionState.lastObservedState", "not made yet"), \
    field(source, "status.connectionState.address"), " to ")
}

# An admission webhook may rewrite the image, so a pod that names it is not waited for forever.
function awaits_catalog_pod(source,    count, pods, i) {
  count = peek_list("Pod", namespace_of(source), "olm.catalogSource=" name_of(source), pods)
  for (i = 1; i <= count; i++)
    if (!is_leaving(pods[i]) && index(pods[i], ".image\037" raw_field(source, "spec.image") "\036")) return 0
  return !is_hidden("Pod", namespace_of(source)) && held_for("catalog pod" SUBSEP uid_of(source)) < 30
}

function judge_catalog_source(source,    reason, state, address) {
  reason = field(source, "status.reason")
  state = field(source, "status.connectionState.lastObservedState")
  address = field(source, "spec.address")
  if (reason ~ /^(SpecInvalid|InvalidInterval)Error$/)
    unresolvable("KI602", reason, append(reason, field(source, "status.message"), ": "), "correct the catalog's spec")
  else if (reason != "" && state != "READY")
    suspect("KI602", reason, append(reason, field(source, "status.message"), ": "), "correct what the message names")
  else if (has_field(source, "spec.image")) {
    need("Pod", namespace_of(source), "*", 3, "--selector=olm.catalogSource=" name_of(source))
    if (check_pods_labelled(namespace_of(source), "olm.catalogSource=" name_of(source))) return
    if (awaits_catalog_pod(source)) progress("OLM has not started its pod yet")
    else if (state == "READY") return ready("")
    else pending("KI602", catalog_state(source), "check that the image serves a catalog on port 50051")
  } else if (state == "" || (address != "" && field(source, "status.connectionState.address") != address))
    progress("OLM has not connected to it yet")
  else if (state == "READY") return ready("")
  else suspect("KI602", "connection", catalog_state(source), "check address, and that OLM's pods can reach it")
  look_at(source)
}

END { while (next_object("CatalogSource.operators.coreos.com")) judge_catalog_source(OBJECT) }
