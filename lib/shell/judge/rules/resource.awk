# What custom resources have in common, with a rule or without: the wait for a first status, passing unchecked, and the
# evidence for one that is not healthy.

# For a kind that no rule in code has taken.
function judge_resource(object,    rule) {
  if ((rule = rule_for("built-in", type_of(object))) != "" && !has_own_gate(object)) judge_by_rule(object, rule)
  else if (is_unsettled(object)) explain_resource(object, "")
  else if (is_built_in(type_of(object))) ready("")
  else judge_by_convention(object)
  if (RULES_ARE_LOST) refuse_lost_rules()
}

function refuse_lost_rules() {
  hopeless("KI003", "the file of the Cluster's healthRules is missing",
    "plan again after each synth, and apply that plan")
}

# An empty list is none yet.
function has_status(object,    count, paths, values, i) {
  count = leaves(object, "status.", paths, values)
  for (i = 1; i <= count; i++) if (paths[i] !~ /#$/) return 1
  return 0
}

function resource_help() { return "its events, or the log of the controller that manages it, should say why" }

function under_way(cause) {
  propose(PROGRESS, "KI411", "", cause, "raise timeout if it is only slow; else " resource_help())
}

function await_controller(object) {
  propose(held_for(target_key("no status")) < 10 ? PROGRESS : PENDING, "KI412", "",
    "no controller has seen it: it has no status",
    "check that the operator for " type_of(object) " runs and watches this namespace, and name it in dependsOn; " \
    "or set gate: false for it in objectOptions")
}

# Asks what the cluster says of the object's kind (task_kind). Returns 1 once that is in answer_text(".out").
function ask_about_kind(object) {
  if (plan("offline") == "true") return 0
  return ask("kind", field(object, "apiVersion"), field(object, "kind"), "", "", 0)
}

# A kind with a status subresource is likely to get a status, but many never do. So the wait is short, it never fails
# the step, and an object that has long had none is not waited for.
function is_first_status_due(object) {
  if (has_status(object) || plan("survey") != "" || TIME_LEFT <= 3) return 0
  if (NOW - epoch(field(object, "metadata.creationTimestamp")) > 120 + WAITED) return 0
  return answer_text(".out") !~ /^none/ && held_for("first status" SUBSEP uid_of(object)) < 20
}

function leave_unchecked(note) {
  UNCHECKED[TARGET_NUMBER] = 1
  return ready(note)
}

function pass_unchecked(object) {
  if (plan("cluster.requireHealthRules") != "true") return leave_unchecked("applied, not checked")
  hopeless("KI413", "nothing tells whether it is healthy, and the Cluster has requireHealthRules",
    "add to its healthRules: { " \
    "group: '" group_in(type_of(object)) "', kind: '" field(object, "kind") "', " \
    (has_status(object) ? "healthy: [{ path: '" first_status_path(object) "', oneOf: ['...'] }] }" : \
      "statusless: true }, or, if it does get a status, healthy: [{ condition: 'Ready' }] in place of statusless"))
  look(namespace_of(object), "get " tolower(type_of(object)) " " name_of(object) " -o yaml")
}

function first_status_path(object,    count, paths, values, i) {
  count = leaves(object, "status.", paths, values)
  for (i = 1; i <= count; i++) if (paths[i] !~ /#$|^observedGeneration$/) return "status." paths[i]
  return "status.phase"
}

# Adds to the verdict that stands. The evidence costs several calls, so it is fetched only when a report is near.
function explain_resource(object, rule) {
  look_at(object)
  if (plan("survey") != "" || !(has_failed() || TIME_LEFT <= 10)) return
  quote_events(object)
  quote_operator(object, field(rule, "operatorSelector"))
}

function quote_operator(object, selector,    accounts, cells, count, pods, i) {
  if (selector != "") count = list("Pod", "*", selector, pods)
  else if (ask("operator", type_of(object), namespace_of(object), "", "", 0)) {
    if (!split(answer_text(".out"), accounts, "\n")) return
    split(accounts[1], cells, "\t")
    count = list("Pod", cells[1], "", pods)
  }
  for (i = 1; i <= count; i++) {
    if (is_leaving(pods[i]) || (selector == "" && field(pods[i], "spec.serviceAccountName") != cells[2])) continue
    evidence("its operator's pod " namespace_of(pods[i]) "/" name_of(pods[i]) " " pod_state(pods[i]))
    return quote_log(pods[i], "", "current", "operator", swap(name_of(object), ".", "[.]"))
  }
  if (cells[1] != "" && read_state("Pod", cells[1], "*") == "ok")
    evidence("no pod runs as ServiceAccount " cells[1] "/" cells[2] ", which may write its status")
}

function pod_state(pod,    i, status, restarts, reason) {
  for (i = 0; i < size_of(pod, "status.containerStatuses"); i++) {
    status = subtree(pod, "status.containerStatuses." i)
    restarts += number(status, "restartCount")
    if (reason == "") reason = field(status, "state.waiting.reason") field(status, "state.terminated.reason")
  }
  if (reason == "") reason = field(pod, "status.phase")
  return (condition_is(pod, "Ready", "True") ? "is ready" : "is not ready: " reason) \
    (restarts ? ", after " plural(restarts, "restart") : "")
}
