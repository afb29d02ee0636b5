# Why OLM has made no plan. It resolves a whole namespace at once and writes the outcome on every Subscription there, so
# the fault may be a neighbour's, or that of a catalog which ours does not use.

# Gives a verdict on the first stage that is not met and returns 1; returns 0 if OLM reports nothing amiss.
function explain_resolution(    failure) {
  if (explain_group_count(15) || explain_own_catalog()) return 1
  stage("Subscription " name_of(SUBSCRIPTION))
  if ((failure = true_condition(SUBSCRIPTION, "ResolutionFailed")) == "") return explain_unpacking()
  if (field(failure, "reason") == "ConstraintsNotSatisfiable") explain_constraints(field(failure, "message"))
  else explain_prevented(field(failure, "message"))
  return 1
}

function explain_own_catalog(    message, i, at, visible) {
  message = field(true_condition(SUBSCRIPTION, "CatalogSourcesUnhealthy"), "message")
  if (!index(message, "targeted catalogsource " catalog_of(SUBSCRIPTION) " ")) return 0
  if (message !~ /missing/) return explain_sick_catalog(catalog_of(SUBSCRIPTION), message)
  for (i = 0; i < size_of(SUBSCRIPTION, "status.catalogHealth"); i++) {
    at = "status.catalogHealth." i ".catalogSourceRef."
    visible = append(visible, field(SUBSCRIPTION, at "namespace") "/" field(SUBSCRIPTION, at "name"))
  }
  stage("CatalogSource " catalog_of(SUBSCRIPTION))
  suspect("KI602", "no catalog", "it does not exist, or is neither in namespace " OLM_NAMESPACE \
    " nor in OLM's global catalog namespace", \
    visible == "" ? "add a CatalogSource, and give it as catalog" : "set catalog to one of: " visible)
  look("", "get catalogsources --all-namespaces")
  return 1
}

function explain_sick_catalog(catalog, message,    parts, source) {
  stage("CatalogSource " catalog)
  if (catalog == catalog_of(SUBSCRIPTION))
    suspect("KI602", "catalog", "it is not ready: " message, "check its image, pull secrets or address")
  else suspect("KI602", "other catalog", "this is not the catalog of " field(SUBSCRIPTION, "spec.name") \
    ", but while it fails OLM installs nothing in " \
    OLM_NAMESPACE ": " message, "repair or delete that catalog")
  split(catalog, parts, "/")
  source = peek(olm_type("CatalogSource"), parts[1], parts[2])
  if (source != "") evidence(catalog_state(source))
  if (field(source, "spec.image") != "") describe_waiting_pods(parts[1], "olm.catalogSource=" parts[2])
  look(parts[1], "describe catalogsource " parts[2])
  return 1
}

function describe_waiting_pods(namespace, selector,    count, pods, i, reason) {
  count = peek_list("Pod", namespace, selector, pods)
  for (i = 1; i <= count; i++) {
    reason = excerpt(pods[i], "[.]state[.]waiting[.]reason\037[A-Za-z]+", 22, 0)
    if (reason != "") evidence("pod " name_of(pods[i]) " is in " reason)
  }
}

function explain_prevented(message,    catalog, parts) {
  catalog = excerpt(message, "error using catalogsource [^ :]+/[^ :]+", 26, 0)
  # Older releases name it the other way round.
  if (catalog == "" && split(excerpt(message, "from source [^ :]+/[^ :]+", 12, 0), parts, "/") == 2)
    catalog = parts[2] "/" parts[1]
  if (catalog != "") return explain_sick_catalog(catalog, message)
  suspect("KI604", "prevented", "OLM cannot resolve: " message, "read the log of OLM's catalog-operator")
  look_at(SUBSCRIPTION)
}

function names_subscription(message, name) {
  return index(message ",", "subscription " name " ") || index(message ",", "subscription " name ",")
}

function is_own_resolution_fault(    failure) {
  failure = true_condition(SUBSCRIPTION, "ResolutionFailed")
  return field(failure, "reason") == "ConstraintsNotSatisfiable" &&
    names_subscription(field(failure, "message"), name_of(SUBSCRIPTION))
}

function explain_constraints(message,    stray, i, neighbours) {
  sub(/^constraints not satisfiable: /, "", message)
  stray = excerpt(message, "clusterserviceversion [^ ]+ exists and is not referenced", 22, 29)
  if (speaks_of_the_past(message, stray)) return explain_stale_failure(message)
  # All through an upgrade, the old CSV and the new one conflict.
  if (stray != "" && is_changing_hands(stray))
    return pending("KI609", "waiting for OLM to finish with " stray, "see why the CSV that replaces it is not ready")
  for (i = 1; i <= SUBSCRIPTION_COUNT; i++)
    if (SUBSCRIPTIONS[i] != SUBSCRIPTION && names_subscription(message, name_of(SUBSCRIPTIONS[i])))
      neighbours = append(neighbours, name_of(SUBSCRIPTIONS[i]))
  if (neighbours != "" && !names_subscription(message, name_of(SUBSCRIPTION))) {
    unresolvable("KI604", "neighbour", "the fault is that of another Subscription in namespace " OLM_NAMESPACE ", " \
      neighbours \
      ", and OLM resolves " \
      "them all together: " message, "correct or delete " neighbours ", or use another namespace")
  } else if (stray != "") return explain_orphan(csv_named(stray), message)
  else if (message ~ /no operators found from catalog/)
    suspect("KI602", "empty catalog", "OLM cannot resolve it: " message, "check catalog")
  else unresolvable("KI604", "constraints", "OLM cannot resolve it: " message, constraints_help(message))
  look_at(SUBSCRIPTION)
}

# Whether a failure names a CSV or a Subscription that is gone.
function speaks_of_the_past(message, stray,    name) {
  if (stray != "" && csv_named(stray) == "") return 1
  while ((name = excerpt(message, "subscription [^ ,]+ exists", 13, 7)) != "") {
    message = substr(message, RSTART + RLENGTH)
    if (find_named(SUBSCRIPTIONS, SUBSCRIPTION_COUNT, name) == "") return 1
  }
  return 0
}

# OLM does not resolve again when a CSV goes, so the conflict of an upgrade can stand, and block the next, until it
# resyncs.
function explain_stale_failure(message,    age) {
  age = held_for("stale failure" SUBSEP message)
  if (age < 3) return progress("waiting for OLM to resolve it again")
  if (!ask_to_resolve_again(int(age / 15) ":" checksum(message))) return
  fails_after(GRACE + 15, "KI611", "stale failure", "OLM still reports a conflict that is over: " message,
    "check that OLM's catalog-operator is running")
  look_at(SUBSCRIPTION)
}

# Any change to a Subscription has OLM resolve its namespace. This makes one for each occasion.
function ask_to_resolve_again(occasion) {
  if (first_time("occasion" SUBSEP occasion)) remember("nudged at", NOW)
  return patch_object("asking OLM to resolve again", SUBSCRIPTION, \
    "{\"metadata\":{\"annotations\":{\"cdktf-kube-install/resolve-again\":\"" sprintf("%d", recall("nudged at")) \
    "\"}}}")
}

function is_changing_hands(csv_name,    i) {
  if (subscription_behind(csv_name) != "" || is_leaving(csv_named(csv_name))) return 1
  for (i = 1; i <= CSV_COUNT; i++) if (field(CSVS[i], "spec.replaces") == csv_name) return 1
  return among(field(csv_named(csv_name), "status.phase"), "Replacing Deleting")
}

function constraints_help(message) {
  if (message ~ /no operators found in package/)
    return append("correct packageName, or set catalog to one that offers it", field(TARGET, "nearest"),
      "; the nearest names are: ")
  if (message ~ /no operators found in channel/) return "correct channel, or leave it out for the package's default"
  if (message ~ /no operators found with name/)
    return "correct pinnedCsv or startingCsv, or set channel to one that has that version"
  if (message ~ /requires an operator/) return "add a catalog that offers the operator which it requires"
  return "remove the operator that it conflicts with, or use another namespace"
}

function is_csv_of(csv, package) {
  return starts_with(name_of(csv), package ".v") || \
    index(field(csv, "metadata.annotations.operatorframework.io/properties"),
    "\"packageName\":\"" package "\",\"version\"")
}

# The only link from a Subscription to its CSV is in its status, so the repair writes that, and the operator runs on.
function explain_orphan(csv, message,    name, ours) {
  name = name_of(csv)
  ours = is_csv_of(csv, field(SUBSCRIPTION, "spec.name")) && csv_named(field(SUBSCRIPTION, "status.installedCSV")) == ""
  if (ours && operator_prop("repair") == "true" &&
    !patch_object("repair: linking the Subscription to the orphan " name, SUBSCRIPTION, \
    "{\"status\":{\"state\":\"AtLatestKnown\"" json_member("currentCSV", name) json_member("installedCSV", name) "}}",
    "status")) return
  unresolvable("KI612", "orphan", "ClusterServiceVersion " name \
    " is an orphan: no Subscription owns it, and OLM will not install beside it", \
    (ours ? "set repair to true to take it over, or " : "") "remove it (its CRDs and custom resources stay): " \
    command_in(OLM_NAMESPACE) " delete clusterserviceversion " name)
  evidence(message)
  look_at(csv)
}

function explain_unpacking(    failure, unpacking, message) {
  stage("unpacking the bundle")
  if ((failure = true_condition(SUBSCRIPTION, "BundleUnpackFailed")) != "") {
    message = field(failure, "message")
    sub(/[.]? Auto-retry in .*/, "", message)
    if (field(failure, "reason") == "BundleUnpackFailed") explain_failed_unpack(message)
    else suspect("KI608", "unpack", condition_text(failure), "read the log of OLM's catalog-operator")
  } else if ((unpacking = true_condition(SUBSCRIPTION, "BundleUnpacking")) == "") return 0
  else if (field(unpacking, "message") ~ /pull failed/)
    suspect("KI608", "unpack", "the bundle's image cannot be pulled", unpack_image_help())
  else progress("its Job is running")
  look(field(SUBSCRIPTION, "spec.sourceNamespace"), "get jobs,pods -l operatorframework.io/bundle-unpack-ref")
  return 1
}

function unpack_image_help() { return "make the bundle's image reachable, by a mirror or the catalog's pull secrets" }

# The failure stays on the Subscription while OLM tries again.
function explain_failed_unpack(message,    group, retry) {
  group = OPERATOR_GROUPS[1]
  retry = "operatorframework.io/bundle-unpack-min-retry-interval"
  if (!has_field(group, "metadata.annotations." retry) && true_condition(SUBSCRIPTION, "BundleUnpacking") == "") {
    if (operator_prop("repair") != "true") {
      # A failure from before this run may be of a Job that has been deleted since.
      if (!recall("unpack was clear") && !ask_to_resolve_again("unpack")) return
      fails_after(recall("unpack was clear") ? -1 : 15, "KI608", "failed unpack", message,
        unpack_image_help() "; then delete the failed Job and the ConfigMap of the same name, or set repair to true, " \
        "which gives the OperatorGroup the annotation " retry)
      return name_unpack_neighbours()
    }
    if (!patch_object("repair: asking OLM to retry failed unpack Jobs", group,
      "{\"metadata\":{\"annotations\":{\"" retry "\":\"10s\"}}}")) return
  }
  suspect("KI608", "unpack", "OLM is trying again after: " message, unpack_image_help())
}

function name_unpack_neighbours() {
  if (SUBSCRIPTION_COUNT > 1)
    evidence("OLM reports this on every Subscription in " OLM_NAMESPACE ", so the bundle may be a neighbour's")
}
