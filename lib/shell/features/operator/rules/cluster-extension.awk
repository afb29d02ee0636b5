# OLM v1: ClusterCatalog and ClusterExtension. Progressing stays True when all is done, with the reason Succeeded, and
# reads Retrying forever even where only a person can help. Installed alone may speak of the version before.

# Gives a verdict and returns 1 if Progressing is absent, stale or has stopped for good.
function is_unresolved_v1(object, progressing) {
  if (progressing == "" || is_stale(object, progressing, "observedGeneration"))
    progress("its controller has not seen the change yet")
  else if (field(progressing, "status") == "False")
    hopeless("KI604", condition_text(progressing), "OLM has stopped trying; correct what it names")
  else return 0
  look_at(object)
  return 1
}

function judge_cluster_catalog(catalog,    progressing) {
  if (field(catalog, "spec.availabilityMode") == "Unavailable") return ready("not served, as its availabilityMode asks")
  if (is_unresolved_v1(catalog, progressing = condition_of(catalog, "Progressing"))) return
  if (field(progressing, "reason") == "Retrying")
    suspect("KI602", "catalog", field(progressing, "message"), "check image, and the cluster's pull secret")
  else if (field(progressing, "reason") == "Succeeded" && condition_is(catalog, "Serving", "True")) return ready("")
  else progress("it is not served yet")
  look_at(catalog)
}

function extension_help(message) {
  if (message ~ /error upgrading from currently installed/)
    return "choose a version that the installed one upgrades to, or set selfCertified to force it"
  if (message ~ /no bundles found/) return "check packageName, version, channels and catalog"
  if (message ~ /in multiple catalogs/) return "choose one with catalog, or give one a higher priority"
  if (message ~ /unsupported bundle|has a dependency declared/)
    return "OLM v1 cannot install this bundle: use OperatorSubscription"
  if (message ~ /already exists in namespace/)
    return "keep the other installation of this operator, or remove it first; removing a ClusterExtension deletes " \
      "its CRDs and their resources"
  if (message ~ /service account .* not found/) return "create the ServiceAccount, or correct serviceAccountName"
  if (message ~ /pre-authorization failed/) return "grant the ServiceAccount the rights that the message lists"
  return ""
}

# A package is missing, too, while its catalog is not served. Gives a verdict and returns 1 if that may be why.
function explain_unserved_catalog(extension,    type, count, catalogs, i, names) {
  count = glance(type = "ClusterCatalog.olm.operatorframework.io", "", catalogs)
  for (i = 1; i <= count; i++) {
    if (!among(field(extension, "spec.source.catalog.selector.matchLabels.olm.operatorframework.io/metadata.name"),
      name_of(catalogs[i]) " ")) continue
    names = append(names, name_of(catalogs[i]))
    if (condition_is(catalogs[i], "Serving", "True") || field(catalogs[i], "spec.availabilityMode") == "Unavailable")
      continue
    stage(title_of(catalogs[i]))
    suspect("KI602", "catalog", append("it is not served", field(condition_of(catalogs[i], "Progressing"), "message"),
      ": "),
      "repair that catalog")
    look_at(catalogs[i])
    return 1
  }
  SEARCHED_CATALOGS = read_state(type, "", "*") != "ok" ? "" : names == "" ? "no ClusterCatalog matches" : \
    "catalogs searched: " names
  return 0
}

function judge_cluster_extension(extension,    progressing, message) {
  if (is_unresolved_v1(extension, progressing = condition_of(extension, "Progressing"))) return
  message = field(progressing, "message")
  if (field(progressing, "reason") == "Retrying") {
    SEARCHED_CATALOGS = ""
    if (message ~ /no bundles found/ && explain_unserved_catalog(extension)) return
    if (extension_help(message) == "") suspect("KI604", "retrying", message, "correct what the message names")
    else unresolvable("KI604", "unresolved", message, extension_help(message))
    evidence(SEARCHED_CATALOGS)
    return look_at(extension)
  }
  if (field(progressing, "reason") == "Succeeded" && condition_is(extension, "Installed", "True"))
    ready(field(extension, "status.install.bundle.name") " is installed")
  judge_extension_deployments(extension)
  stage(title_of(extension))
  if (field(progressing, "reason") != "Succeeded" || !condition_is(extension, "Installed", "True"))
    progress(condition_text(progressing))
  warn_of_deprecation(extension)
}

# Installed means that the objects were applied. Their watch may be a moment behind that of the extension.
function judge_extension_deployments(extension,    namespace, count, found, i) {
  count = list("Deployment.apps", namespace = field(extension, "spec.namespace"),
    "olm.operatorframework.io/owner-name=" name_of(extension), found)
  if (is_hidden("Deployment.apps", namespace) || unread("Deployment.apps", namespace, "*")) return
  if (held_for("extension" SUBSEP uid_of(extension) SUBSEP field(extension, "status.install.bundle.name")) < 2)
    progress("")
  for (i = 1; i <= count; i++) {
    stage(title_of(found[i]))
    if (!is_stale(found[i], found[i], "status.observedGeneration")) judge_deployment(found[i])
    else progress("its controller has not seen the change yet")
  }
}

END {
  while (next_object("ClusterCatalog.olm.operatorframework.io")) judge_cluster_catalog(OBJECT)
  while (next_object("ClusterExtension.olm.operatorframework.io")) judge_cluster_extension(OBJECT)
}
