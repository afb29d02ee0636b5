# Hands the targets to the rules. A target is a flat value with a "rule", and whatever that rule reads. A rule is a file
# of rules/ that ends with one of
#
#   END { while (next_target("name")) judge(TARGET) }           a kind of gate
#   END { while (next_object("Kind.group")) judge(OBJECT) }     when an object of that kind is healthy
#
# Offers: next_target next_object title_of look_at target_type target_namespace require_objects is_unsettled OBJECT
#   TARGET

function enter_target(t) {
  TARGET = TARGETS[TARGET_NUMBER = t]
  STAGE = field(TARGET, "label")
  STANDS = 0
}

function next_target(rule,    t) {
  if (TARGET_CURSOR[rule] >= TARGETS_WITH[rule] + 0) return 0
  enter_target(t = TARGET_WITH[rule, ++TARGET_CURSOR[rule]])
  return t
}

# The objects of a type that are there, current and not being deleted.
function next_object(type) {
  TYPE_HAS_RULE[type] = 1
  while (next_queued(type)) if (!is_unsettled(OBJECT)) return 1
  return 0
}

function next_queued(type,    i) {
  if (OBJECT_CURSOR[type] >= QUEUED[type] + 0) return 0
  i = ++OBJECT_CURSOR[type]
  enter_target(QUEUED_TARGET[type, i])
  OBJECT = QUEUED_OBJECT[type, i]
  stage(title_of(OBJECT))
  return 1
}

function title_of(object) { return field(object, "kind") " " name_of(object) }

function look_at(object) { look(namespace_of(object), "describe " tolower(type_of(object)) " " name_of(object)) }

function target_type() { return field(TARGET, "type") }
function target_namespace() { return field(TARGET, "namespace") == "-" ? "" : field(TARGET, "namespace") }

# What the target selects, in words.
function target_title() {
  if (has_field(TARGET, "name")) return kind_in(target_type()) " " field(TARGET, "name")
  return kind_in(target_type()) (has_field(TARGET, "selector") ? " with labels " field(TARGET, "selector") : "")
}

# Fills found[] with what the target names or selects. Returns how many, or -1 with a verdict if that is not known.
function select_objects(found,    type, namespace, name, count) {
  type = target_type()
  namespace = target_namespace()
  stage(target_title())
  if (has_field(TARGET, "name")) {
    name = field(TARGET, "name")
    if ((found[1] = lookup(type, namespace, name, is_true(TARGET, "applied") && !is_crd(type) ? 2 : 3)) != "") return 1
  } else {
    name = "*"
    count = list(type, namespace, field(TARGET, "selector"), found)
  }
  return unread(type, namespace, name) ? -1 : count + 0
}

# As select_objects, but no match is a verdict too: it never passes.
function require_objects(found,    count) {
  if ((count = select_objects(found)) != 0) return count
  if (is_true(TARGET, "applied") && target_type() == "Job.batch") return judge_departed_job()
  pending("KI401", (first_time_absent() ? "never appeared" : "was there, and is gone") \
    (target_namespace() == "" ? "" : " in namespace " target_namespace()), \
    "check the name or selector, and whatever should create it")
  look(target_namespace(), "get " tolower(target_type()) " --show-labels")
  return 0
}

function first_time_absent() { return recall("seen" SUBSEP TARGET_NUMBER) == "" }

# Gives a verdict and returns 1 if the object's status cannot be trusted.
function is_unsettled(object) {
  remember("seen" SUBSEP TARGET_NUMBER, 1)
  if (has_field(object, "metadata.deletionTimestamp"))
    pending("KI402", "it is being deleted", "find out what deleted it, and apply again")
  else if (is_stale(object, object, "status.observedGeneration") ||
    number(object, "metadata.generation") < number(TARGET, "generation")) {
    progress("its controller has not seen the change yet")
  } else return 0
  look_at(object)
  return 1
}

# These have no status to wait for, so they are not even read.
function has_nothing_to_check(type) {
  if (rule_for("user", type) != "" || RULES_ARE_LOST) return 0
  if (type == "Service") return field(TARGET, "hint") != "LoadBalancer"
  return is_built_in(type) && !has_trait(type, "status") && rule_for("built-in", type) == ""
}

function queue_rollout(    found, count, i, type) {
  type = target_type()
  stage(target_title())
  if (is_true(TARGET, "applied") && has_nothing_to_check(type)) return ready("")
  count = require_objects(found)
  for (i = 1; i <= count; i++) queue_object(type, found[i])
}

# A rule of the user's comes before one in code.
function queue_object(type, object,    rule) {
  stage(title_of(object))
  if ((rule = rule_for("user", type)) != "") return judge_by_rule(object, rule)
  if (RULES_ARE_LOST) return refuse_lost_rules()
  QUEUED_TARGET[type, ++QUEUED[type]] = TARGET_NUMBER
  QUEUED_OBJECT[type, QUEUED[type]] = object
}

# With no cluster, a target is a line of the document "objects".
function queue_given(    line, object) {
  if (!GIVEN_COUNT) while ((getline line <document_file("objects")) > 0) GIVEN[++GIVEN_COUNT] = line
  object = json_parse(GIVEN[number(TARGET, "line")])
  queue_object(type_of(object), object)
}

# Whether a gate of the step says when that object is healthy.
function has_own_gate(object) { return (type_of(object), name_of(object)) in GATED || (type_of(object), "") in GATED }

function load_targets(    line, rule) {
  while ((getline line <gate_file("targets")) > 0) {
    TARGETS[++TARGET_COUNT] = line
    enter_target(TARGET_COUNT)
    if (has_field(line, "name")) NAMED_TARGETS[target_type(), or_dash(target_namespace())]++
    if (("passed" SUBSEP TARGET_COUNT) in MEMORY) {
      stage(recall("passed" SUBSEP TARGET_COUNT))
      ready("")
      continue
    }
    rule = field(line, "rule")
    if (rule == "condition" || rule == "field") GATED[target_type(), field(line, "name")] = 1
    TARGET_WITH[rule, ++TARGETS_WITH[rule]] = TARGET_COUNT
  }
}

END {
  load_targets()
  while (next_target("rollout")) queue_rollout()
  while (next_target("given")) queue_given()
}
