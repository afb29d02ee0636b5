# ClusterServiceVersion: Succeeded, its Deployments rolled out as configured, and its CRDs served. The phase Failed is
# not final, so the reason decides.

function judge_csv(csv,    phase, reason, text) {
  stage(title_of(csv))
  phase = field(csv, "status.phase")
  reason = field(csv, "status.reason")
  text = append(reason, field(csv, "status.message"), ": ")
  if (is_leaving(csv)) pending("KI402", "it is being deleted", "find out what deleted it, and apply again")
  else if (phase == "Succeeded") {
    judge_operator_deployments(csv)
    return is_ready_so_far() && judge_owned_crds(csv)
  } else if (phase == "Installing" || among(reason, "InstallCheckFailed ComponentUnhealthy")) {
    # The cause is in the pods.
    judge_operator_deployments(csv)
    stage(title_of(csv))
    if (phase == "Failed") pending("KI609", text, "see why its Deployment is not available")
    else progress(field(csv, "status.message"))
  } else if (reason == "RequirementsNotMet") explain_requirements(csv)
  else if (phase == "Failed") return explain_failed_csv(csv, reason, text)
  else if (reason == "OperatorConditionNotUpgradeable")
    suspect("KI609", reason, text, "the running operator asks not to be upgraded: see its OperatorCondition")
  else progress(phase == "" ? "OLM has not looked at it yet" : phase)
  look_at(csv)
}

# These are normal for the first seconds.
function explain_requirements(csv,    i, at) {
  if (held_for("requirements" SUBSEP name_of(csv)) < 5) return progress("Pending")
  suspect("KI609", "requirements", "its requirements are not met",
    "provide what is missing, or choose a version that suits this cluster")
  for (i = 0; i < size_of(csv, "status.requirementStatus"); i++) {
    at = "status.requirementStatus." i
    if (field(csv, at ".status") != "Present")
      evidence(field(csv, at ".kind") " " field(csv, at ".name") ": " \
        append(field(csv, at ".status"), field(csv, at ".message"), ": "))
  }
}

function explain_failed_csv(csv, reason, text,    subscribed) {
  subscribed = field(TARGET, "rule") == "operator"
  if (subscribed && among(reason, "TooManyOperatorGroups NoOperatorGroup") && explain_group_count(0)) return
  if (reason == "UnsupportedOperatorGroup") {
    if (!subscribed || modes_of(csv) == "")
      hopeless("KI605", text, "set installMode, or the OperatorGroup's targets, to a mode that it supports")
    else if (explain_group_count(0) || !refit_group(csv)) return
    else if (held_for("refitted") < 10) progress("waiting for OLM to see the OperatorGroup's targets")
    else suspect("KI605", reason, text, "read the log of OLM's olm-operator")
  } else if (among(reason,
    "InterOperatorGroupOwnerConflict OwnerConflict CannotModifyStaticOperatorGroupProvidedAPIs")) {
    unresolvable("KI605", reason, text,
      "another operator provides the same APIs to these namespaces: use that one, or narrow installMode")
  } else if (reason ~ /^Invalid|NoRetry$/) hopeless("KI609", text, "the bundle is faulty: choose another version")
  else suspect("KI609", reason, text, "correct what the message names")
  look_at(csv)
}

function refit_group(csv) {
  read_olm_kind("OperatorGroup", 1, OPERATOR_GROUPS)
  return fit_group(OPERATOR_GROUPS[1], name_of(csv), modes_of(csv))
}

# A user who may not read Deployments has OLM's word for them.
function judge_operator_deployments(csv,    namespace, count, all, i, name, deployment, lag) {
  if (!size_of(csv, "spec.install.spec.deployments")) return
  count = list("Deployment.apps", namespace = namespace_of(csv), "", all)
  if (is_hidden("Deployment.apps", namespace) || unread("Deployment.apps", namespace, "*")) return
  for (i = 0; i < size_of(csv, "spec.install.spec.deployments"); i++) {
    stage("Deployment " (name = field(csv, "spec.install.spec.deployments." i ".name")))
    if ((deployment = find_named(all, count, name)) == "") progress("OLM has not created it yet")
    else if ((lag = deployment_lag(csv, deployment)) != "") progress("OLM has not given it " lag " yet")
    else if (!is_unsettled(deployment)) judge_deployment(deployment)
  }
}

function config_mark(object, path) { return field(element_with(object, path, "name", "KUBE_INSTALL_CONFIG"), "value") }

# A CSV reads Succeeded until OLM notices a new config or new targets. Returns which of them the Deployment lacks.
function deployment_lag(csv, deployment,    path, targets) {
  if (field(TARGET, "rule") != "operator" || name_of(csv) != field(SUBSCRIPTION, "status.installedCSV")) return ""
  if (config_mark(deployment, "spec.template.spec.containers.0.env") != config_mark(SUBSCRIPTION, "spec.config.env"))
    return "the new config"
  path = "spec.template.metadata.annotations.olm.targetNamespaces"
  if (!has_field(deployment, path) || OPERATOR_GROUP_COUNT != 1 || !is_our_group(OPERATOR_GROUPS[1])) return ""
  targets = field(deployment, path) == "" ? "*" : sorted_list(field(deployment, path))
  if (targets != group_targets(OPERATOR_GROUPS[1])) read_olm_kind("OperatorGroup", 1, OPERATOR_GROUPS)
  return targets == group_targets(OPERATOR_GROUPS[1]) ? "" : "the OperatorGroup's targets"
}

function judge_owned_crds(csv,    type, i, name, version, crd) {
  type = "CustomResourceDefinition.apiextensions.k8s.io"
  for (i = 0; i < size_of(csv, "spec.customresourcedefinitions.owned"); i++) {
    stage("CustomResourceDefinition " (name = field(csv, "spec.customresourcedefinitions.owned." i ".name")))
    version = field(csv, "spec.customresourcedefinitions.owned." i ".version")
    if ((crd = get(type, "", name)) == "") {
      if (read_state(type, "", name) != "forbidden") missing(type, "", name)
    } else if (is_leaving(crd))
      pending("KI402", "it is being deleted", "wait until it is gone, and install the operator again")
    else if (field(element_with(crd, "spec.versions", "name", version), "served") == "false")
      warning("CustomResourceDefinition " name " does not serve " version ", which " name_of(csv) " lists")
    if (crd != "") judge_crd(crd)
  }
}

END {
  while (next_object("ClusterServiceVersion.operators.coreos.com")) {
    ready("")
    judge_csv(OBJECT)
  }
}
