# The gates condition and field, on every object that they select, with the pods and the operator behind it.

function condition_matches(object, wanted,    condition) {
  condition = condition_of(object, field(wanted, "type"))
  if (field(condition, "status") != field_or(wanted, "status", "True") ||
    is_stale(object, condition, "observedGeneration")) return 0
  return !has_field(wanted, "reason") || field(condition, "reason") == field(wanted, "reason")
}

# The first condition of one of the target's lists that the object has, described; or "".
function matching_condition(object, path,    i) {
  for (i = 0; i < size_of(TARGET, path); i++)
    if (condition_matches(object, subtree(TARGET, path "." i)))
      return describe_condition(object, field(TARGET, path "." i ".type"))
  return ""
}

function describe_condition(object, type,    condition) {
  if ((condition = condition_of(object, type)) == "") return "it has no condition " type " yet"
  if (is_stale(object, condition, "observedGeneration")) return "its condition " type " is of an older generation"
  return type " is " field(condition, "status") \
    (condition_text(condition) == "" ? "" : " (" condition_text(condition) ")")
}

function judge_condition(object,    cause) {
  if ((cause = matching_condition(object, "failOn")) != "") hopeless("KI421", cause, STATUS_HELP)
  else if ((cause = matching_condition(object, "suspectOn")) != "") suspect("KI421", "status", cause, STATUS_HELP)
  else if (condition_matches(object, subtree(TARGET, "condition"))) return ready("")
  else pending("KI421", describe_condition(object, field(TARGET, "condition.type")), STATUS_HELP)
  follow_causes(object)
}

function judge_field(object,    path, value, is_set, cause) {
  path = field(TARGET, "path")
  gsub(/\[/, ".", path)
  gsub(/^\.|\]/, "", path)
  value = field(object, path)
  is_set = has_field(object, path) || (has_subtree(object, path) && raw_field(object, path ".#") != "0")
  cause = field(TARGET, "path") (!is_set ? " is not set" : field(object, "kind") == "Secret" ? " has another value" : \
    " is \"" shorten(value, 200) "\"")
  if (is_set && holds(TARGET, "failOn", value)) hopeless("KI421", cause, STATUS_HELP)
  else if (is_set && holds(TARGET, "suspectOn", value)) suspect("KI421", "status", cause, STATUS_HELP)
  else if (is_set && (has_field(TARGET, "oneOf.#") ? holds(TARGET, "oneOf", value) : value != "" ||
    !has_field(object, path))) return ready("")
  else pending("KI421", cause (size_of(TARGET, "oneOf") &&
    field(object, "kind") != "Secret" ? ", not " joined(TARGET, "oneOf", " or ") : ""), STATUS_HELP)
  follow_causes(object)
}

# A sick pod says more than the status of the resource that caused it, and so takes its place among equals.
function follow_causes(object,    t, namespace, status_cause) {
  t = TARGET_NUMBER
  look_at(object)
  status_cause = CAUSE[t]
  if (has_field(TARGET, "pods")) {
    if (RANK[t] == PENDING) RANK[t] = PROGRESS
    check_pods_labelled(namespace_of(object) == "" ? field(TARGET, "podNamespace") : namespace_of(object),
      field(TARGET, "pods"))
    if (RANK[t] == PROGRESS) RANK[t] = PENDING
    if (CAUSE[t] != status_cause) evidence_always(t, status_cause)
  }
  if (!has_field(TARGET, "operator.selector")) return
  namespace = field_or(TARGET, "operator.namespace", namespace_of(object))
  check_pods_labelled(namespace, field(TARGET, "operator.selector"))
  STANDS = LOG[t] == ""
  quote_pod_log(namespace, field(TARGET, "operator.selector"), field(TARGET, "operator.container"),
    "[Ee]rror|ERROR|[Ff]ail|FAIL|[Ff]atal|undefined")
}

function judge_status(rule,    found, count, i) {
  count = require_objects(found)
  for (i = 1; i <= count; i++) {
    stage(title_of(found[i]))
    if (is_unsettled(found[i])) follow_causes(found[i])
    else if (rule == "condition") judge_condition(found[i])
    else judge_field(found[i])
  }
}

END {
  STATUS_HELP = "its events, or the log of the controller that manages it, should say why"
  while (next_target("condition")) judge_status("condition")
  while (next_target("field")) judge_status("field")
}
