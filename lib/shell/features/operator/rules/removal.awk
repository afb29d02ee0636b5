# Before a Subscription is deleted: waits until the operator has let go of the custom resources that are on their way
# out, and lists what goes with the Subscription in the file "operator.doomed", as rows of removal.sh.

function doom(object) {
  print "30\t" uid_of(object) "\t" type_of(object) "\t" or_dash(namespace_of(object)) "\t" name_of(object) "\t-\t-\t" \
    field(object, "apiVersion") >>work("operator.doomed")
}

# The custom resources that other constructs of this stack are about to remove. Without dependsOn they do so meanwhile.
function load_own_resources(    line, cells, ours) {
  while (field(TARGET, "mode") == "owner" && (getline line <work("inventory")) > 0) {
    split(line, cells, "\t")
    if (cells[1] == "record") ours = cells[4] == plan("cluster.installation") && cells[6] != plan("key")
    else if (ours && cells[1] == "created" && cells[6] != "retain" && cells[7] == "declared")
      OWN_RESOURCE[cells[3], cells[4], cells[5]] = 1
  }
  close(work("inventory"))
}

# The CRD, if removalPolicy asks for it, this Subscription brought it and no other operator owns it; else "".
function crd_to_remove(name, subscription,    type, crd, count, rows, i) {
  if (field(TARGET, "policy") != "destroy") return ""
  type = "CustomResourceDefinition.apiextensions.k8s.io"
  crd = lookup(type, "", name, read_state(type, "", name) == "" ? 3 : 0)
  if (unread(type, "", name) || crd == "") return ""
  if (field(crd, "metadata.creationTimestamp") < field(subscription, "metadata.creationTimestamp"))
    return crd_stays(name, "it is older than the Subscription")
  if (!ask("crd_owners", "", "", "", "", 0)) {
    undecided()
    return ""
  }
  if (answer_status()) return crd_stays(name, "the operators of other namespaces cannot be listed")
  count = split(answer_text(".out"), rows, "\n")
  for (i = 1; i <= count; i++)
    if (among(name, rows[i]) && !among(excerpt(rows[i], "^[^ ]+", 0, 0), LEAVING_CSVS))
      return crd_stays(name, excerpt(rows[i], "^[^ ]+", 0, 0) " uses it too")
  return crd
}

function crd_stays(name, reason) {
  warning("CustomResourceDefinition " name " stays: " reason)
  return ""
}

# Returns the names of the custom resources of a type that stay.
function release_resources(type, targets, doomed,    namespace, count, found, i, each, staying) {
  namespace = doomed || targets ~ /[*?,]/ ? "*" : targets
  count = glance(type, namespace, found)
  if (among(read_state(type, namespace, "*"), doomed ? "unserved" : "unserved forbidden") ||
    unread(type, namespace, "*")) return ""
  if (doomed && count && !act("removing every " kind_in(type) ", as removalPolicy DESTROY asks", "delete_all", type))
    return ""
  for (i = 1; i <= count; i++) {
    each = found[i]
    if (!doomed && index(targets, ",") && namespace_of(each) != "" &&
      !index("," targets ",", "," namespace_of(each) ",")) continue
    if (!doomed && !is_leaving(each) && !((type, or_dash(namespace_of(each)), name_of(each)) in OWN_RESOURCE &&
      WAITED <= GRACE)) {
      staying = append(staying, describe_key(type, namespace_of(each), name_of(each)))
      continue
    }
    need(type, namespace, "*", 3, "-")
    stage(title_of(each) " must go before its operator")
    explain_lingering(each)
  }
  return staying
}

function judge_operator_removal(    subscription, i, leaving, count, c, csv, at, name, crds, seen, staying, targets) {
  stage("Subscription " field(TARGET, "name"))
  if (!read_olm(0)) return
  subscription = find_named(SUBSCRIPTIONS, SUBSCRIPTION_COUNT, field(TARGET, "name"))
  count = csvs_to_remove(subscription, leaving)
  targets = OPERATOR_GROUP_COUNT == 1 ? group_targets(OPERATOR_GROUPS[1]) : "*"
  load_own_resources()
  for (c = 1; c <= count; c++)
    for (i = 0; i < size_of(csv = leaving[c], "spec.customresourcedefinitions.owned"); i++) {
      at = "spec.customresourcedefinitions.owned." i
      if (seen[name = field(csv, at ".name")]++) continue
      crds[name] = crd_to_remove(name, subscription)
      staying = append(staying, release_resources(field(csv, at ".kind") "." group_in(name), targets, crds[name] != ""))
    }
  if (!is_ready_so_far()) return
  if (staying != "") warning("these custom resources stay, without their operator: " shorten(staying, 400))
  for (c = 1; c <= count; c++) doom(leaving[c])
  for (name in crds) if (crds[name] != "") doom(crds[name])
  keep_quiet()
  pass_for_good("")
}

# In the middle of an upgrade there are two: the Subscription's, and the one which that replaces.
function csvs_to_remove(subscription, leaving,    names, i, count) {
  names = field(subscription, "status.installedCSV") " " field(subscription, "status.currentCSV") " " \
    field(csv_named(field(subscription, "status.installedCSV")), "spec.replaces")
  LEAVING_CSVS = ""
  for (i = 1; i <= CSV_COUNT; i++) {
    if (!among(name_of(CSVS[i]), names)) continue
    leaving[++count] = CSVS[i]
    LEAVING_CSVS = append(LEAVING_CSVS, OLM_NAMESPACE "/" name_of(CSVS[i]), " ")
  }
  return count + 0
}

END { while (next_target("operator-removal")) judge_operator_removal() }
