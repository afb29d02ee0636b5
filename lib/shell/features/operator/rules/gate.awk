# The gate over OLM's chain: group, catalog, resolution, bundle, InstallPlan, CSV, pods, CRDs. No status of the
# Subscription means "healthy", so it serves only to find the CSV, or to explain why there is none.
#
# The target has the Subscription's namespace and name, and what the survey saw: `head`, the channel's newest CSV;
# `moved`, whether the channel or catalog has just changed; `stalePlan`, a plan made before that change; `nearest`,
# names like that of a package which the PackageManifests lack.

function judge_operator(    pin, installed, coming, next_plan, csv) {
  stage("Subscription " field(TARGET, "name"))
  if (!read_olm(1)) return
  SUBSCRIPTION = find_named(SUBSCRIPTIONS, SUBSCRIPTION_COUNT, field(TARGET, "name"))
  if (SUBSCRIPTION == "")
    return suspect("KI402", "deleted", "it has been deleted", "find out what deleted it, and apply again")
  if (true_condition(SUBSCRIPTION, "BundleUnpackFailed") == "") remember("unpack was clear", 1)
  if (refuse_downgrade(SUBSCRIPTION, pin = operator_prop("pinnedCsv"))) return

  installed = field(SUBSCRIPTION, "status.installedCSV")
  coming = field(SUBSCRIPTION, "status.currentCSV")
  if (coming != "" && (csv = csv_named(coming)) == "") {
    next_plan = find_named(INSTALL_PLANS, INSTALL_PLAN_COUNT, field(SUBSCRIPTION, "status.installPlanRef.name"))
    if (is_outdated_plan(next_plan, coming, pin) && ask_for_new_plan()) return
    csv = csv_named(installed)
    if (csv == "" || (pin != "" && installed != pin) || field(next_plan, "spec.approved") != "false")
      return judge_next_plan(next_plan, coming, pin)
    if (pin == "") warning("the upgrade to " coming " waits for approval: " approval_command(next_plan))
  }
  if (csv == "") {
    if (!explain_resolution()) explain_silence()
  } else if (pin != "" && name_of(csv) != pin) judge_short_of_pin(csv, pin)
  else judge_installed(csv, pin)
}

function explain_silence() {
  stage("Subscription " name_of(SUBSCRIPTION))
  if (held_for("silence") < 15) progress("waiting for OLM to resolve it")
  else pending("KI611", "OLM has made no InstallPlan, and does not say why",
    "check that OLM's catalog-operator is running, and read its log")
  look_at(SUBSCRIPTION)
}

# OLM makes the next plan only once this CSV has replaced the one before it.
function judge_short_of_pin(csv, pin) {
  if (field(csv, "status.phase") != "Succeeded") return judge_csv(csv)
  if (explain_resolution()) return
  stage("Subscription " name_of(SUBSCRIPTION))
  if (held_for("short of the pin" SUBSEP name_of(csv)) < 5)
    return progress("waiting for the plan that follows " name_of(csv))
  unresolvable("KI610", "no path" name_of(csv),
    "OLM offers no upgrade from " name_of(csv) ", so " pin " is out of reach", \
    "check pinnedCsv, and set channel to one that leads from " name_of(csv) " to it")
  look(OLM_NAMESPACE, "describe packagemanifest " field(SUBSCRIPTION, "spec.name"))
}

# Nothing shows that OLM has looked at a changed channel, or for the next step of an upgrade. Unless the channel's head
# tells, ten quiet seconds must.
function may_still_move(csv, pin,    head) {
  head = field(TARGET, "head")
  if (name_of(csv) == head || (pin != "" && head != "")) return 0
  if (!is_true(TARGET, "moved") && (operator_prop("startingCsv") == "" ||
    field(SUBSCRIPTION, "spec.installPlanApproval") == "Manual")) return 0
  if (field(SUBSCRIPTION, "status.currentCSV") != name_of(csv)) return 0
  if (held_for("still" SUBSEP name_of(csv) SUBSEP field(csv, "status.phase")) < 10) return 1
  if (head != "" && field(csv, "status.phase") == "Succeeded")
    warning("the channel ends at " head ", and OLM offers no upgrade from " name_of(csv))
  return 0
}

# A fault elsewhere in the namespace stops upgrades. It does not make an operator unhealthy that was not asked to move.
function judge_installed(csv, pin,    own_plan, moving) {
  operator_file("installed", name_of(csv) "\t" uid_of(csv))
  stage(title_of(csv))
  ready("Succeeded")
  own_plan = plan_that_installed(name_of(csv))
  if (!has_done_steps(own_plan, name_of(csv))) judge_running_plan(own_plan)
  moving = may_still_move(csv, pin)
  if (!moving || !is_true(TARGET, "moved") || field(csv, "status.phase") != "Failed") judge_csv(csv)
  judge_dependencies(own_plan)
  stage("Subscription " name_of(SUBSCRIPTION))
  if (is_true(TARGET, "moved") || moving || is_own_resolution_fault()) explain_resolution()
  else if (true_condition(SUBSCRIPTION, "ResolutionFailed") != "" && is_ready_so_far())
    warning("OLM can upgrade nothing in namespace " OLM_NAMESPACE ": " \
      field(condition_of(SUBSCRIPTION, "ResolutionFailed"), "message"))
  if (moving) progress("waiting to see whether OLM upgrades " name_of(csv))
  if (field(SUBSCRIPTION, "status.installedCSV") != name_of(csv))
    progress("waiting for OLM to record " name_of(csv) " as installed")
  warn_of_deprecation(SUBSCRIPTION)
}

function judge_dependencies(install_plan,    i, name, csv) {
  for (i = 0; i < size_of(install_plan, "spec.clusterServiceVersionNames"); i++) {
    name = field(install_plan, "spec.clusterServiceVersionNames." i)
    if (is_dependency(install_plan, name) && (csv = csv_named(name)) != "" && field(csv, "status.phase") != "Succeeded")
      judge_csv(csv)
  }
}

function warn_of_deprecation(object) {
  if (true_condition(object, "Deprecated") != "")
    warning(title_of(object) " is deprecated: " field(condition_of(object, "Deprecated"), "message"))
}

END { while (next_target("operator")) judge_operator() }
