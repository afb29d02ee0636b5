# What the operator rules share: OLM's objects in one namespace, the construct's props, and the way to change an object.

function operator_prop(name) { return plan(field(TARGET, "at") "." name) }

function olm_type(kind) { return kind ".operators.coreos.com" }

function olm_annotation(object, name) { return field(object, "metadata.annotations.cdktf-kube-install/" name) }

# As list, for what is needed at once and is not worth a watch.
function glance(type, namespace, found) {
  return lookup_all(type, namespace, "", found, read_state(type, namespace, "*") == "" ? 3 : 0)
}

function read_olm_kind(kind, watched, found) {
  return watched ? list(olm_type(kind), OLM_NAMESPACE, "", found) : glance(olm_type(kind), OLM_NAMESPACE, found)
}

# Reads the target's namespace into SUBSCRIPTIONS, OPERATOR_GROUPS, INSTALL_PLANS and CSVS, each with its _COUNT. Copies
# of CSVs from other namespaces are left out. Returns 0, with a verdict, until all four have been read.
function read_olm(watched,    count, all, i, kinds) {
  OLM_NAMESPACE = target_namespace()
  SUBSCRIPTION_COUNT = read_olm_kind("Subscription", watched, SUBSCRIPTIONS)
  OPERATOR_GROUP_COUNT = read_olm_kind("OperatorGroup", 0, OPERATOR_GROUPS)
  INSTALL_PLAN_COUNT = read_olm_kind("InstallPlan", watched, INSTALL_PLANS)
  count = read_olm_kind("ClusterServiceVersion", watched, all)
  for (CSV_COUNT = i = 0; ++i <= count;) if (!has_field(all[i], "metadata.labels.olm.copiedFrom"))
    CSVS[++CSV_COUNT] = all[i]
  if (read_state(olm_type("Subscription"), OLM_NAMESPACE, "*") == "unserved")
    return explain_no_olm(olm_type("Subscription"))
  count = split("Subscription OperatorGroup InstallPlan ClusterServiceVersion", kinds, " ")
  for (i = 1; i <= count; i++) if (unread(olm_type(kinds[i]), OLM_NAMESPACE, "*")) return 0
  return 1
}

# kubectl says the same when discovery fails for a moment.
function explain_no_olm(type,    is_v1) {
  is_v1 = type ~ /operatorframework/
  fails_after(2, "KI601", "no olm", (is_v1 ? "OLM v1" : "OLM") " is not installed: the cluster does not serve " type,
    is_v1 ? \
    "install operator-controller and name that in dependsOn; on a cluster with only OLM v0, use " \
    "OperatorSubscription" : \
    "install it with an Olm construct and name that in dependsOn; on a cluster with only OLM v1, use ClusterExtension")
  look("", "api-resources --api-group " group_in(type))
  return 0
}

# The gate "olm-served": the cluster knows the type of an object that is about to be applied.
function judge_olm_served(    state) {
  stage("OLM")
  state = read_state(target_type(), target_namespace(), field(TARGET, "name"))
  lookup(target_type(), target_namespace(), field(TARGET, "name"), 3)
  if (state == "unserved") explain_no_olm(target_type())
  else if (!unread(target_type(), target_namespace(), field(TARGET, "name"))) ready("")
}

function find_named(objects, count, name,    i) {
  for (i = 1; i <= count; i++) if (name_of(objects[i]) == name) return objects[i]
  return ""
}

function csv_named(name) { return find_named(CSVS, CSV_COUNT, name) }

# The Subscription that has installed a CSV, or is about to.
function subscription_behind(csv_name,    i) {
  for (i = 1; i <= SUBSCRIPTION_COUNT; i++)
    if (among(csv_name, field(SUBSCRIPTIONS[i], "status.currentCSV") " " \
      field(SUBSCRIPTIONS[i], "status.installedCSV"))) return SUBSCRIPTIONS[i]
  return ""
}

function catalog_of(subscription) {
  return field(subscription, "spec.sourceNamespace") "/" field(subscription, "spec.source")
}

function true_condition(object, type) { return condition_is(object, type, "True") ? condition_of(object, type) : "" }

# The part of a text that a pattern matches, less its first `before` and last `after` characters; "" if there is none.
function excerpt(text, pattern, before, after) {
  return match(text, pattern) ? substr(text, RSTART + before, RLENGTH - before - after) : ""
}

# Runs a task that changes the cluster, again until it succeeds, and says once what it does. Returns 1 once it has.
function act(what, task, a, b, c, d,    key, error) {
  key = "act" SUBSEP what
  if (first_time(key)) announce(what)
  if (!ask(task, a, b, c, d, recall(key) + 0 ? 4 : 0, what)) return undecided()
  if (!remember(key, answer_status())) return 1
  classify_error(answer_text(".err"), answer_status(), error)
  return give_verdict(error["verdict"], error["code"], "act", what " failed: " error["cause"], error["help"])
}

function patch_object(what, object, patch, subresource) {
  return act(what, "merge_patch", namespace_of(object), type_of(object) "/" name_of(object), patch, subresource)
}

# CSVs and InstallPlans can be large, mostly with what no rule reads.
BEGIN {
  if (plan("actions.0.type") == "subscribe")
    json_skip("manifest specDescriptors statusDescriptors clusterPermissions")
}

END { while (next_target("olm-served")) judge_olm_served() }
