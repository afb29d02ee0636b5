# Judges an object by a rule that is data: the user's, or one of lib/contract/health. lib/contract/health-rule.ts says
# what a rule means. A rule and each of its tests is a flat value.

function load_rules(source, file,    line, tab, status) {
  RULES_ARE_LOADED[source] = 1
  while ((status = (getline line <file)) > 0) {
    tab = index(line, "\t")
    RULE_JSON[source, substr(line, 1, tab - 1)] = substr(line, tab + 1)
  }
  close(file)
  if (status < 0) RULES_ARE_LOST = 1
}

# The closest rule of "user" or "built-in" for a type, or "".
function rule_for(source, type,    file, group, key) {
  if (source == "user" && plan("cluster.healthRules") == "") return ""
  if ((source, type) in RULE_OF) return RULE_OF[source, type]
  file = source == "user" ? ENVIRON["KUBE_INSTALL_RUNTIME"] "/" plan("cluster.healthRules") : \
    ENVIRON["KUBE_INSTALL_TABLES"] "/health.tsv"
  if (!(source in RULES_ARE_LOADED)) load_rules(source, file)
  group = group_in(type)
  while ((key = rule_key(source, kind_in(type), group)) == "" && sub(/^(\*\.)?[^.*]+\./, "*.", group)) continue
  return RULE_OF[source, type] = key == "" ? "" : json_parse(RULE_JSON[source, key])
}

function rule_key(source, kind, group,    key) {
  if ((source, key = append(kind, group, ".")) in RULE_JSON) return key
  return (source, key = append("*", group, ".")) in RULE_JSON ? key : ""
}

# Fills paths[] with what each "*" of the path stands for, and returns their count.
function expand_path(object, path, paths, count,    at, items, i) {
  if (!(at = index(path ".", ".*."))) {
    paths[++count] = path
    return count
  }
  items = substr(path, 1, at - 1)
  for (i = 0; i < size_of(object, items); i++)
    count = expand_path(object, items "." i substr(path, at + 2), paths, count)
  return count + 0
}

# Some controllers only add to the list, so the last of a type is the newest.
function last_condition(object, items, type,    i) {
  for (i = size_of(object, items) - 1; i >= 0; i--)
    if (field(object, items "." i ".type") == type) return subtree(object, items "." i)
  return ""
}

function state_condition(object, condition, type) {
  if (condition == "") return "it has no condition " type " yet"
  if (is_stale(object, condition, "observedGeneration")) return "its controller has not seen the change yet"
  return append(type " is " field(condition, "status"), condition_text(condition), ": ")
}

function has_value(object, path) {
  if (has_field(object, path)) return raw_field(object, path) != ""
  return has_subtree(object, path) && raw_field(object, path ".#") != "0"
}

function state_field(object, path) {
  if (!has_value(object, path)) return path (has_field(object, path) ? " is empty" : " is not set")
  if (field(object, "kind") == "Secret" || !has_field(object, path)) return path " is set"
  return path " is \"" shorten(field(object, path), 400) "\""
}

# Each of these returns whether the test holds at one path, and leaves in TEST_SAW what the object has there.
function condition_passes(object, test, items,    condition) {
  condition = last_condition(object, items, field(test, "condition"))
  TEST_SAW = state_condition(object, condition, field(test, "condition"))
  if (condition == "" || is_stale(object, condition, "observedGeneration")) return 0
  TEST_SAW_FALSE = tolower(field(condition, "status")) == "false"
  if (tolower(field(condition, "status")) != tolower(field_or(test, "status", "True"))) return 0
  if (has_field(test, "reasons.#") && !holds(test, "reasons", field(condition, "reason"))) return 0
  return !has_field(test, "contains") || index(field(condition, "message"), field(test, "contains")) > 0
}

function field_passes(object, test, path,    other) {
  TEST_SAW = state_field(object, path)
  if ((other = field(test, "equalsPath") field(test, "atLeastPath")) != "")
    TEST_SAW = TEST_SAW ", and " state_field(object, other)
  if (has_field(test, "atLeastPath")) return number(object, path) >= number(object, other)
  if (has_field(test, "oneOf.#")) {
    if (!has_field(object, path) || !holds(test, "oneOf", field(object, path))) return 0
  } else if (!has_value(object, path)) return 0
  if (other != "" && raw_field(object, path) != raw_field(object, other)) return 0
  return !has_field(test, "contains") || index(field(object, path), field(test, "contains")) > 0
}

function passes(object, test,    paths, count, i, every, outcome, saw) {
  count = expand_path(object, field_or(test, "path", "status.conditions"), paths, 0)
  every = is_true(test, "every")
  TEST_SAW = field(test, "path") " is not set"
  for (i = 1; i <= count && (i == 1 || outcome == every); i++)
    outcome = has_field(test, "condition") ? condition_passes(object, test, paths[i]) : \
      field_passes(object, test, paths[i])
  if (!outcome != is_true(test, "negate")) return 0
  saw = TEST_SAW
  for (i = 0; i < size_of(test, "also"); i++) if (!passes(object, subtree(test, "also." i))) return 0
  TEST_SAW = saw
  return 1
}

function passes_one(object, rule, items,    i) {
  for (i = 0; i < size_of(rule, items); i++) if (passes(object, subtree(rule, items "." i))) return 1
  return 0
}

function with_message(object, rule, cause,    i, paths, count, message) {
  for (i = 0; i < size_of(rule, "messagePaths"); i++)
    count = expand_path(object, field(rule, "messagePaths." i), paths, count + 0)
  if (!has_field(rule, "messagePaths.#")) paths[++count] = "status.message"
  for (i = 1; i <= count && message == "" && field(object, "kind") != "Secret"; i++) message = field(object, paths[i])
  return index(cause, shorten(message, 300)) ? cause : append(cause, message, ": ")
}

# Some controllers move status.observedGeneration only once they have succeeded, and say so sooner in a condition.
function has_current_condition(object) {
  return element_with(object, "status.conditions", "observedGeneration", field(object, "metadata.generation")) != "" &&
    has_field(object, "metadata.generation")
}

function is_sick(object, rule) {
  if (passes_one(object, rule, "failed")) hopeless("KI410", with_message(object, rule, TEST_SAW), resource_help())
  else if (passes_one(object, rule, "degraded"))
    suspect("KI410", "degraded", with_message(object, rule, TEST_SAW), resource_help())
  else return 0
  return 1
}

function judge_by_rule(object, rule) {
  if (!is_leaving(object) && passes_one(object, rule, "exempt")) return leave_unchecked("not checked, as " TEST_SAW)
  if ((!is_leaving(object) && has_current_condition(object) && is_sick(object, rule)) || is_unsettled(object))
    return explain_resource(object, rule)
  if (is_true(rule, "statusless")) return ready("")
  if (is_sick(object, rule)) return explain_resource(object, rule)
  if (passes_one(object, rule, "progressing")) under_way(with_message(object, rule, TEST_SAW))
  else if (passes_one(object, rule, "healthy")) return ready("")
  else if (!has_status(object)) await_controller(object)
  else {
    TEST_SAW_FALSE = 0
    passes(object, subtree(rule, "healthy.0"))
    if (TEST_SAW_FALSE) pending("KI411", with_message(object, rule, TEST_SAW), resource_help())
    else under_way(with_message(object, rule, TEST_SAW))
  }
  explain_resource(object, rule)
}
