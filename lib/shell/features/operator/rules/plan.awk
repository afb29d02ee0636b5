# InstallPlans. One plan holds every pending change of a namespace, and approving it installs them all.

function approval_command(install_plan) {
  return command_in(OLM_NAMESPACE) " patch installplan " name_of(install_plan) \
    " --type merge -p '{\"spec\":{\"approved\":true}}'"
}

function manual_subscriptions(    i, names) {
  for (i = 1; i <= SUBSCRIPTION_COUNT; i++)
    if (field(SUBSCRIPTIONS[i], "spec.installPlanApproval") == "Manual")
      names = append(names, name_of(SUBSCRIPTIONS[i]))
  return names
}

# OLM adds a Subscription to the plan for each operator that another one needs.
function is_dependency(install_plan, csv_name,    i) {
  if (!index(install_plan, ".resource.kind\037Subscription\036")) return 0
  for (i = 0; i < size_of(install_plan, "status.plan"); i++)
    if (field(install_plan, "status.plan." i ".resource.kind") == "Subscription" &&
      field(install_plan, "status.plan." i ".resolving") == csv_name) return 1
  return 0
}

# What else a plan would install, leaving out dependencies, what is there already and what a neighbour's own pin asks
# for. With `abandoned`, only what no Subscription wants any more.
function other_changes(install_plan, own, abandoned,    i, name, owner, changes) {
  for (i = 0; i < size_of(install_plan, "spec.clusterServiceVersionNames"); i++) {
    name = field(install_plan, "spec.clusterServiceVersionNames." i)
    if (name == own || csv_named(name) != "" || is_dependency(install_plan, name)) continue
    owner = subscription_behind(name)
    if (abandoned ? owner == "" : !is_within_pin(name, olm_annotation(owner, "pinned-csv")))
      changes = append(changes, name (owner == "" ? "" : " (Subscription " name_of(owner) ")"))
  }
  return changes
}

# While a Subscription waits for a plan OLM resolves nothing, even if that plan is gone or no longer what it asks for.
function is_outdated_plan(install_plan, coming, pin) {
  if (install_plan == "") return true_condition(SUBSCRIPTION, "InstallPlanMissing") != "" && held_for("no plan") >= 3
  if (field(install_plan, "status.phase") == "Complete") return held_for("no csv" SUBSEP coming) >= 5
  if (field(install_plan, "status.phase") != "RequiresApproval" || is_true(install_plan, "spec.approved")) return 0
  if (name_of(install_plan) == field(TARGET, "stalePlan") || manual_subscriptions() == "") return 1
  if (pin != "" && coming != pin && csv_named(field(SUBSCRIPTION, "status.installedCSV")) == "") return 1
  return field(SUBSCRIPTION, "status.installedCSV") != pin && other_changes(install_plan, coming, 1) != "" &&
    held_for("abandoned") >= 3
}

# Sets the Subscription back to what is installed, once in a run. Returns 0 if that has been tried on an earlier plan.
function ask_for_new_plan(    old, installed) {
  old = field(SUBSCRIPTION, "status.installPlanRef.name")
  if (recall("replanned") == "") remember("replanned", old)
  if (recall("replanned") != old) return 0
  installed = name_of(csv_named(field(SUBSCRIPTION, "status.installedCSV")))
  if (patch_object("InstallPlan " old " is out of date: asking OLM for a new one", SUBSCRIPTION, \
    "{\"status\":{\"state\":null,\"currentCSV\":" (installed == "" ? "null" : json_string(installed)) "}}", "status"))
    pending("KI611", "OLM has not replaced InstallPlan " old,
      "subscribe afresh, by applying again after: " uninstall_command(SUBSCRIPTION))
  return 1
}

# The plan for a CSV that does not exist yet.
function judge_next_plan(install_plan, coming, pin) {
  stage("InstallPlan " field(SUBSCRIPTION, "status.installPlanRef.name"))
  if (explain_group_count(15)) return
  if (field(install_plan, "spec.approved") != "false") return judge_running_plan(install_plan)
  if (field(install_plan, "status.phase") != "RequiresApproval") return judge_running_plan(install_plan)
  if (pin != "") judge_pinned_plan(install_plan, coming, pin)
  else explain_approval(install_plan, coming)
  look_at(install_plan)
}

function explain_approval(install_plan, coming,    cause, others) {
  others = other_changes(install_plan, coming, 0)
  cause = "it waits for approval to install " coming (others == "" ? "" : ", and with it " others)
  if (field(SUBSCRIPTION, "spec.installPlanApproval") == "Manual") {
    pending("KI606", cause, "approve it, or set pinnedCsv to " coming ": " approval_command(install_plan))
    if (first_time(approval_command(install_plan))) announce("to approve: " approval_command(install_plan))
  } else suspect("KI606", "approval",
    cause ", because another Subscription's Manual approval holds for the whole namespace: " \
    manual_subscriptions(), \
    "use another namespace, or approve it: " approval_command(install_plan))
}

function judge_pinned_plan(install_plan, coming, pin,    others, installed) {
  installed = field(SUBSCRIPTION, "status.installedCSV")
  if (!holds(install_plan, "spec.clusterServiceVersionNames", coming))
    return progress("it does not list " coming " yet")
  if (!is_within_pin(coming, pin)) {
    return hopeless("KI610", "OLM's next step" (installed == "" ? "" : " from " installed) " is " coming ", which is " \
      (csv_order(coming, pin) == "newer" ? "past " : "not known to come before ") pin, \
      "set pinnedCsv to " coming ", or set channel to one that does not skip " pin)
  }
  # A neighbour's pin may be moving in this same apply.
  if ((others = other_changes(install_plan, coming, 0)) != "")
    return unresolvable("KI606", "shared plan", "it is not approved, because with " coming " it would install " others,
      \
      "give a pinned operator a namespace of its own, or approve it all: " approval_command(install_plan))
  if (patch_object("approving InstallPlan " name_of(install_plan) " for " coming, install_plan,
    "{\"spec\":{\"approved\":true}}")) progress("")
}

function judge_running_plan(install_plan,    message) {
  if (install_plan == "") return progress("it has not appeared yet")
  stage(title_of(install_plan))
  message = field_or(install_plan, "status.message", field(condition_of(install_plan, "Installed"), "message"))
  if (field(install_plan, "status.phase") == "Failed") explain_failed_plan(install_plan, message)
  else if (message != "" && field(install_plan, "status.phase") == "Installing")
    suspect("KI607", "plan", message, "correct what the message names")
  else progress("installing " joined(install_plan, "spec.clusterServiceVersionNames", ", "))
  look_at(install_plan)
}

# OLM never retries a failed plan, and makes no new one if it is deleted. Set back to Installing, it runs again.
function explain_failed_plan(install_plan, message,    help) {
  help = "subscribe afresh, by applying again after: " uninstall_command(SUBSCRIPTION)
  # Before OLM 0.25, a plan unpacked its own bundles.
  if (tolower(message) ~ /bundle unpacking failed/) {
    return hopeless("KI608", "it failed: " message, unpack_image_help() "; delete the failed Job in namespace " \
      field(SUBSCRIPTION, "spec.sourceNamespace") " and the ConfigMap of the same name; then " help)
  }
  if (operator_prop("repair") != "true")
    return hopeless("KI607", "it failed: " message,
      "correct the cause, then set repair to true to run it again, or " help)
  if (recall("failed plan") == "") remember("failed plan", raw_field(install_plan, "metadata.resourceVersion"))
  if (recall("failed plan") != raw_field(install_plan, "metadata.resourceVersion"))
    return hopeless("KI607", "it failed again: " message, "correct the cause, or " help)
  if (patch_object("repair: running InstallPlan " name_of(install_plan) " again", install_plan, \
    "{\"status\":{\"phase\":\"Installing\",\"startTime\":null,\"message\":null,\"conditions\":null}}", "status")) \
      progress("")
}

# A pinned Subscription points at the next version's plan as soon as the CSV exists, so its own is found by the CSV.
function plan_that_installed(csv_name,    i, each, newest) {
  for (i = 1; i <= INSTALL_PLAN_COUNT; i++) {
    if (!is_true(each = INSTALL_PLANS[i], "spec.approved") || !holds(each, "spec.clusterServiceVersionNames", csv_name))
      continue
    if (number(each, "spec.generation") >= number(newest, "spec.generation")) newest = each
  }
  return newest
}

# A plan creates the CSV first, which can succeed while a later step fails. Old plans are collected.
function has_done_steps(install_plan, csv_name,    i, steps) {
  if (install_plan == "" || field(install_plan, "status.phase") == "Complete") return 1
  for (i = 0; i < size_of(install_plan, "status.plan"); i++) {
    if (field(install_plan, "status.plan." i ".resolving") != csv_name) continue
    if (!among(field(install_plan, "status.plan." i ".status"), "Created Present")) return 0
    steps++
  }
  return steps > 0
}
