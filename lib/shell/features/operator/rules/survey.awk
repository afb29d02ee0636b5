# Before subscribing: checks what can be checked, and decides what to send. It leaves the files "operator.NAME":
#   subscription   the Subscription, as JSON
#   group          the OperatorGroup's name, and whether it is "absent", "ours" or "theirs"
#   group.json     the group to create
#   target         the gate (gate.awk)

function operator_file(name, text) {
  print text >work("operator." name)
  close(work("operator." name))
}

function json_member(name, value) { return value == "" ? "" : "," json_string(name) ":" json_string(value) }

function checksum(text,    i, sum) {
  for (i = 1; i <= length(text); i++) sum = (sum * 257 + byte_value(substr(text, i, 1))) % 2147483647
  return sprintf("%d", sum)
}

# OLM does not say when it has applied a config. This variable arrives in the Deployments along with the rest.
function config_json(    config, count, names, values, i, variables) {
  if (operator_prop("config") == "") return ""
  config = read_file(document_file(operator_prop("config")))
  count = leaves(json_parse(read_file(document_file(operator_prop("env")))), "", names, values)
  for (i = 1; i <= count; i++)
    variables = variables "{\"name\":" json_requote(names[i]) ",\"value\":" json_requote(values[i]) "},"
  variables = variables "{\"name\":\"KUBE_INSTALL_CONFIG\",\"value\":\"" checksum(config variables) "\"}"
  return ",\"config\":{" append("\"env\":[" variables "]", substr(config, 2, length(config) - 2), ",") "}"
}

function subscription_json(name, starting,    pin, catalog) {
  pin = operator_prop("pinnedCsv")
  split(OFFER_CATALOG, catalog, "/")
  return "{\"apiVersion\":\"operators.coreos.com/v1alpha1\",\"kind\":\"Subscription\",\"metadata\":{\"name\":" \
    json_string(name) \
    json_member("namespace", OLM_NAMESPACE) ",\"annotations\":{\"cdktf-kube-install/installation\":" \
    json_string(plan("cluster.installation")) \
    json_member("cdktf-kube-install/pinned-csv", pin) \
    json_member("cdktf-kube-install/install-mode", operator_prop("installMode.type")) \
    "}},\"spec\":{\"name\":" json_string(operator_prop("packageName")) json_member("source", catalog[2]) \
    json_member("sourceNamespace", catalog[1]) json_member("channel", OFFER_CHANNEL) \
    json_member("startingCSV", starting) \
    json_member("installPlanApproval", pin == "" ? operator_prop("installPlanApproval") : "Manual") config_json() "}}"
}

# Every stack gives its group the same name, so of several that race to create one only the first succeeds.
function survey_group(what, modes, binding,    group, targets) {
  stage("OperatorGroup")
  if (OPERATOR_GROUP_COUNT > 1 && explain_group_count(0)) return 0
  if (OPERATOR_GROUP_COUNT) {
    if (!fit_group(group = OPERATOR_GROUPS[1], what, binding ? modes : "")) return 0
    operator_file("group", name_of(group) "\t" (is_our_group(group) ? "ours" : "theirs") "\t" \
      describe_targets(group_targets(group)))
    return 1
  }
  if ((targets = given_targets()) == "") targets = choose_targets(modes)
  if (targets == "" || (binding && !modes_allow(modes, targets)))
    return explain_unsupported(what, modes, targets == "" ? OLM_NAMESPACE : targets,
      "set installMode to a mode that it supports")
  operator_file("group", "kube-install\tabsent\t" describe_targets(targets))
  operator_file("group.json",
    "{\"apiVersion\":\"operators.coreos.com/v1\",\"kind\":\"OperatorGroup\",\"metadata\":{\"name\":\"kube-install\"" \
    json_member("namespace", OLM_NAMESPACE) ",\"annotations\":{\"cdktf-kube-install/created-by\":" \
    json_string(plan("cluster.installation")) \
    "}},\"spec\":{" (targets == "*" ? "" : "\"targetNamespaces\":" targets_json(targets)) "}}")
  return 1
}

# OLM names the Subscriptions that it makes for dependencies, so one is found by its package.
function subscription_to(package,    i) {
  for (i = 1; i <= SUBSCRIPTION_COUNT; i++)
    if (field(SUBSCRIPTIONS[i], "spec.name") == package && !is_leaving(SUBSCRIPTIONS[i])) return SUBSCRIPTIONS[i]
  return ""
}

# A channel or catalog that is not given stays as an existing Subscription has it.
function survey_operator(    package, existing, name, namesake, csv, catalog, channel, starting, moved, sought) {
  stage("OLM")
  if (!read_olm(0)) return
  stage("package " (package = operator_prop("packageName")))
  existing = subscription_to(package)
  name = existing == "" ? package : name_of(existing)
  if ((namesake = find_named(SUBSCRIPTIONS, SUBSCRIPTION_COUNT, name)) != "" && field(namesake, "spec.name") != package)
    return hopeless("KI612", "a Subscription named " name " exists, and is for the package " \
      field(namesake, "spec.name"),
      "use another namespace")
  if (refuse_downgrade(existing, operator_prop("pinnedCsv"))) return

  csv = csv_named(field(existing, "status.installedCSV"))
  OFFER_CATALOG = catalog = operator_prop("catalog.name") != "" ? \
    operator_prop("catalog.namespace") "/" operator_prop("catalog.name") : \
    existing == "" ? "" : catalog_of(existing)
  OFFER_CHANNEL = channel = operator_prop("channel") != "" ? operator_prop("channel") : field(existing, "spec.channel")
  moved = existing != "" && (catalog != catalog_of(existing) || channel != field(existing, "spec.channel"))
  starting = operator_prop("pinnedCsv") operator_prop("startingCsv")
  sought = csv == "" ? starting : operator_prop("pinnedCsv") == name_of(csv) ? "" : operator_prop("pinnedCsv")
  # What is installed and stays as it is need not be in the catalog any more.
  if ((csv == "" || moved || sought != "") && !find_package(package, catalog, channel, sought)) return

  if (csv != "" && !moved && sought == "") {
    if (!survey_group(name_of(csv), modes_of(csv), 1)) return
  } else if (!survey_group(package, OFFER_MODES, sought == "" || sought == OFFER_HEAD)) return
  operator_file("subscription", subscription_json(name, starting))
  operator_file("target", pair("rule", "operator") pair("at", field(TARGET, "at")) pair("namespace", OLM_NAMESPACE) \
    pair("name", name) \
    pair("head", OFFER_HEAD) pair("nearest", OFFER_NEAREST) pair("moved", moved ? "true" : "false") \
    pair("stalePlan", moved || (csv == "" && starting != field(existing, "spec.startingCSV")) ? \
    field(existing, "status.installPlanRef.name") : ""))
  keep_quiet()
  announce((existing == "" ? "subscribing to " : "Subscription " name " follows ") package " from catalog " \
    OFFER_CATALOG \
    (OFFER_CHANNEL == "" ? ", default channel" : ", channel " OFFER_CHANNEL))
  ready("")
}

END { while (next_target("operator-survey")) survey_operator() }
