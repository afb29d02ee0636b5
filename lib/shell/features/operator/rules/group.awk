# The one OperatorGroup of a namespace, and install modes. Targets are a sorted list of namespaces with commas between;
# "*" is all namespaces, and "?" is a selector that OLM has not resolved yet.

function sorted_list(text,    items, count) {
  sort_text(items, count = split(text, items, ","))
  return join(items, count, ",")
}

function group_targets(group) {
  if (size_of(group, "spec.targetNamespaces")) return sorted_list(joined(group, "spec.targetNamespaces", ","))
  if (!has_subtree(group, "spec.selector")) return "*"
  return size_of(group, "status.namespaces") ? sorted_list(joined(group, "status.namespaces", ",")) : "?"
}

# The targets of the installMode prop, or "" without one.
function given_targets(    mode, i, names) {
  mode = operator_prop("installMode.type")
  if (mode == "AllNamespaces") return "*"
  if (mode == "OwnNamespace") return OLM_NAMESPACE
  for (i = 0; i < operator_prop("installMode.namespaces.#") + 0; i++)
    names = append(names, operator_prop("installMode.namespaces." i), ",")
  return sorted_list(names)
}

function install_mode(targets) {
  if (targets == "*") return "AllNamespaces"
  return index(targets, ",") ? "MultiNamespace" : targets == OLM_NAMESPACE ? "OwnNamespace" : "SingleNamespace"
}

function describe_targets(targets) {
  return install_mode(targets) (targets == "*" || targets == OLM_NAMESPACE ? "" : " (" targets ")")
}

# `modes` is a list with spaces between. An empty one is unknown, and allows anything.
function modes_allow(modes, targets) {
  if (modes == "" || targets == "?") return 1
  return among(install_mode(targets), modes) &&
    (!index("," targets ",", "," OLM_NAMESPACE ",") || among("OwnNamespace", modes))
}

function modes_of(csv,    i, modes) {
  for (i = 0; i < size_of(csv, "spec.installModes"); i++)
    if (is_true(csv, "spec.installModes." i ".supported"))
      modes = append(modes, field(csv, "spec.installModes." i ".type"), " ")
  return modes
}

# The narrowest targets that need no list of namespaces, or "".
function choose_targets(modes) {
  return modes_allow(modes, OLM_NAMESPACE) ? OLM_NAMESPACE : modes_allow(modes, "*") ? "*" : ""
}

function targets_json(targets) { return targets == "*" ? "null" : "[" swap(json_string(targets), ",", "\",\"") "]" }

function is_our_group(group) { return olm_annotation(group, "created-by") == plan("cluster.installation") }

# Why the group's targets are not ours to change; "" if they are.
function group_holder(group, targets, package,    i, other) {
  if (!is_our_group(group)) return "this stack did not create it"
  for (i = 1; i <= SUBSCRIPTION_COUNT; i++) {
    other = SUBSCRIPTIONS[i]
    if (field(other, "spec.name") == package) continue
    if (olm_annotation(other, "installation") != plan("cluster.installation") &&
      !has_field(other, "metadata.annotations.olm.generated-by"))
      return "Subscription " name_of(other) ", which is not this stack's, uses it"
    if (given_targets() == "" && olm_annotation(other, "install-mode") != "")
      return "Subscription " name_of(other) " asks for that mode"
    if (!modes_allow(modes_of(csv_named(field(other, "status.installedCSV"))), targets))
      return field(other, "status.installedCSV") " uses it, and does not support " install_mode(targets)
  }
  return ""
}

function explain_unsupported(what, modes, targets, remedy) {
  hopeless("KI605", what " does not support the install mode " describe_targets(targets) "; it supports " \
    swap(modes, " ", ", "),
    remedy)
  return 0
}

# Gives the group targets that suit the installMode prop and the `modes` of `what`. Returns 1 once it has them.
function fit_group(group, what, modes,    now, targets, holder) {
  now = group_targets(group)
  if ((targets = given_targets()) == "") targets = modes_allow(modes, now) ? now : choose_targets(modes)
  if (targets == "" || !modes_allow(modes, targets))
    return explain_unsupported(what, modes, targets == "" ? now : targets, "set installMode to a mode that it supports")
  if (targets == now) return 1
  if ((holder = group_holder(group, targets, operator_prop("packageName"))) == "")
    return patch_object("changing OperatorGroup " name_of(group) " to " describe_targets(targets), group, \
      "{\"spec\":{\"targetNamespaces\":" targets_json(targets) "}}")
  if (given_targets() == "")
    explain_unsupported(what, modes, now, "install it in a namespace of its own, or leave installMode out there")
  else hopeless("KI605", "installMode is " describe_targets(targets) ", and OperatorGroup " name_of(group) " is " \
    describe_targets(now), \
    "leave installMode out to use the group as it is, or install the operator in a namespace of its own")
  evidence("OperatorGroup " name_of(group) " is left as it is: " holder)
  look_at(group)
  return 0
}

# Gives a verdict and returns 1 unless there is exactly one group. OLM itself then stops, and does not say why.
function explain_group_count(seconds,    i, names) {
  if (OPERATOR_GROUP_COUNT != 1) OPERATOR_GROUP_COUNT = read_olm_kind("OperatorGroup", 1, OPERATOR_GROUPS)
  if (OPERATOR_GROUP_COUNT == 1) return 0
  stage("OperatorGroup")
  for (i = 1; i <= OPERATOR_GROUP_COUNT; i++) names = append(names, name_of(OPERATOR_GROUPS[i]))
  if (names == "")
    suspect("KI605", "no group", "namespace " OLM_NAMESPACE " has no OperatorGroup, so OLM installs nothing in it",
      "apply again, which creates one")
  else fails_after(seconds, "KI605", "groups",
    "namespace " OLM_NAMESPACE " has " OPERATOR_GROUP_COUNT " OperatorGroups (" \
    names "), and OLM " \
    "installs nothing unless there is exactly one", "delete all but one, or use another namespace")
  look(OLM_NAMESPACE, "get operatorgroups")
  return 1
}
