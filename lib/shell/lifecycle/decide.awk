# Reads the inventory and decides, for a mode of removal.sh, what may be deleted. It makes no call to the cluster.
# output=doomed prints that table and leaves notices. output=records, after the deleting, prints the records to write
# and lists in "records.empty" those to delete. Exits with 3 on a format that it does not know.

# Custom resources go while their operator runs, and webhooks before the pods that answer for them.
function tier_of(type) {
  if (type == "@patch" || type == "@link") return 5
  if (type ~ /^(Subscription\.operators\.coreos\.com|ClusterExtension\.olm\.operatorframework\.io)$/) return 30
  if (type == "ClusterServiceVersion.operators.coreos.com" || type == "@operator") return 32
  if (type ~ /^(OperatorGroup|CatalogSource)\.operators\.coreos\.com$|^ClusterCatalog\.olm\.|^@operator_group$/) return 35
  if (type ~ /^@/) return 45
  if (is_workload(type)) return 50
  if (!is_built_in(type)) return 10
  if (kind_in(type) ~ /WebhookConfiguration$|^APIService$/) return 40
  if (is_crd(type)) return 70
  return type == "Namespace" ? 80 : 60
}

# OLM v1 deletes an extension's CRDs with it.
function holds_data(type) { return among(type, "Namespace PersistentVolumeClaim PersistentVolume ClusterExtension.olm.operatorframework.io") }

function notice(text) { if (output == "doomed") print text >>work("notices") }

function describe_entry(n) { return describe_key(ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n]) }

function load_steps(    line, cells, count, runs, i) {
  while ((getline line <(ENVIRON["KUBE_INSTALL_RUNTIME"] "/steps.tsv")) > 0) {
    split(line, cells, "\t")
    STEP_CLUSTER[cells[1]] = cells[2]
    STEP_ROLE[cells[1]] = cells[3]
    STEP_NAME[cells[1]] = cells[4]
  }
  count = split(plan(at ".runs"), runs, " ")
  for (i = 1; i <= count; i++) CURRENT_RUN[runs[i]] = 1
}

# A live record speaks for a construct that the code has now. The sweep knows each one's last run, and goes by that.
function is_live(r) {
  if (RECORD_INSTALLATION[r] != plan("cluster.installation")) return 1
  if (STEP_ROLE[RECORD_STEP[r]] == "cluster") return RECORD_STEP[r] != plan("cluster.key") || RECORD_NAMESPACE[r] == plan("cluster.inventoryNamespace")
  if (mode == "sweep") return RECORD_RUN[r] in CURRENT_RUN
  return STEP_ROLE[RECORD_STEP[r]] == "records" && !is_in_scope(r)
}

function is_in_scope(r) {
  if (RECORD_INSTALLATION[r] != plan("cluster.installation")) return 0
  if (mode == "owner") return RECORD_STEP[r] == plan("key")
  return RECORD_CLUSTER[r] == plan("cluster.key") || STEP_ROLE[RECORD_CLUSTER[r]] != "cluster"
}

function is_declared(n) { return ENTRY_STATE[n] == "declared" && LIVE_RECORD[ENTRY_RECORD[n]] }

# Without the record of every construct, the sweep cannot know what is still declared.
function sweep_is_blind(    r, seen, step) {
  for (r = 1; r <= RECORD_COUNT; r++) if (LIVE_RECORD[r] && RECORD_INSTALLATION[r] == plan("cluster.installation")) seen[RECORD_STEP[r]] = 1
  for (step in STEP_ROLE) {
    if (STEP_ROLE[step] != "records" || STEP_CLUSTER[step] != plan("cluster.key") || (step in seen)) continue
    notice("warning: nothing is swept, because the inventory has no current record of " STEP_NAME[step] ". Run its " \
      "install again, with terraform apply -replace")
    return 1
  }
  return 0
}

# Sets FATE for every entry in scope of the object that entry n names: "forget", "keep" or "delete".
function decide(n,    count, same, i, e, uids, policy, heir, rival, fate) {
  count = entries_for(ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n], same)
  for (i = 1; i <= count; i++) {
    e = same[i]
    if (ENTRY_STATE[e] == "removed") continue
    if (RECORD_INSTALLATION[ENTRY_RECORD[e]] != plan("cluster.installation")) {
      if (ENTRY_STATE[e] == "declared") rival = e
      continue
    }
    if (is_declared(e)) heir = e
    if (ENTRY_ORIGIN[e] == "created") uids = append(uids, ENTRY_UID[e], " ")
    if (ENTRY_POLICY[e] == "retain" || policy == "" || policy == "default") policy = ENTRY_POLICY[e]
  }
  if (heir) fate = bequeath(heir, same, count) ? "forget" : "keep"
  else if (uids == "") fate = "forget"
  else if (rival) fate = stays(n, "installation " RECORD_INSTALLATION[ENTRY_RECORD[rival]] " declares it too")
  else if (policy == "retain") fate = stays(n, "its removalPolicy is RETAIN")
  else if (policy != "destroy" && is_crd(ENTRY_TYPE[n])) fate = stays(n, "a CRD is removed only with removalPolicy DESTROY")
  else if (policy != "destroy" && mode == "sweep" && holds_data(ENTRY_TYPE[n]))
    fate = stays(n, "it may hold data, so only a destroy or removalPolicy DESTROY removes it")
  else {
    fate = "delete"
    DOOMED_UIDS[n] = uids
    DOOMED_POLICY[n] = policy
  }
  for (i = 1; i <= count; i++) if (IN_SCOPE[same[i]]) FATE[same[i]] = fate
}

function stays(n, reason) {
  if (mode != "cleanup" || ENTRY_STATE[n] != "left") notice("left " describe_entry(n) ": " reason)
  STAYS[n] = 1
  return "keep"
}

# An object that moved to another construct stays ours. Only the sweep hands it over: owners run side by side.
function bequeath(heir, same, count,    i, e) {
  if (mode != "sweep" || !is_in_scope(ENTRY_RECORD[heir]) || ENTRY_ORIGIN[heir] == "wanted") return 0
  for (i = 1; i <= count; i++) {
    e = same[i]
    if (!IN_SCOPE[e] || ENTRY_ORIGIN[e] != "created" || (ENTRY_UID[e] != "-" && ENTRY_UID[e] != ENTRY_UID[heir])) continue
    ENTRY_ORIGIN[heir] = "created"
    if (ENTRY_TYPE[e] ~ /^@/ && ENTRY_DETAIL[e] != "-") ENTRY_DETAIL[heir] = ENTRY_DETAIL[e]
    CHANGED[ENTRY_RECORD[heir]] = 1
  }
  return 1
}

# Deleting a namespace would take with it what was retained, or what is still declared, here or by another installation.
function occupant_of(namespace,    e) {
  for (e = 1; e <= ENTRY_COUNT; e++) {
    if (ENTRY_NAMESPACE[e] != namespace || ENTRY_STATE[e] == "removed" || FATE[e] == "delete") continue
    if (RECORD_INSTALLATION[ENTRY_RECORD[e]] != plan("cluster.installation"))
      return describe_entry(e) " of installation " RECORD_INSTALLATION[ENTRY_RECORD[e]]
    if (ENTRY_POLICY[e] == "retain" || (e in STAYS)) return describe_entry(e) ", which is retained"
    if (is_declared(e)) return describe_entry(e) ", which " RECORD_LABEL[ENTRY_RECORD[e]] " declares"
  }
  for (e = 1; e <= RECORD_COUNT; e++)
    if (RECORD_NAMESPACE[e] == namespace && LIVE_RECORD[e]) return "the inventory of installation " RECORD_INSTALLATION[e]
  return ""
}

function print_doomed(    n, occupant) {
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if (!(n in DOOMED_UIDS)) continue
    if (ENTRY_TYPE[n] == "Namespace" && (occupant = occupant_of(ENTRY_NAME[n])) != "")
      notice("warning: " describe_entry(n) " stays: it holds " occupant)
    else print tier_of(ENTRY_TYPE[n]), DOOMED_UIDS[n], ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n], DOOMED_POLICY[n], ENTRY_DETAIL[n]
  }
}

# Volume claims outlive the StatefulSet or release that made them, so those two leave a mark until the cleanup.
function settle(n) {
  if (FATE[n] == "delete" && !((ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n]) in REMOVED)) FATE[n] = "keep"
  if (FATE[n] == "keep") return "left"
  return FATE[n] == "delete" && among(ENTRY_TYPE[n], "StatefulSet.apps @helm") ? "removed" : ""
}

function print_records(    line, n, r, state, entries) {
  while ((getline line <work("removed")) > 0) REMOVED[swap(line, "\t", SUBSEP)] = 1
  for (n = 1; n <= ENTRY_COUNT; n++) {
    r = ENTRY_RECORD[n]
    if (n in FATE && FATE[n] != "" && (state = settle(n)) != ENTRY_STATE[n]) {
      ENTRY_STATE[n] = state
      CHANGED[r] = 1
    }
    if (ENTRY_STATE[n] != "") entries[r] = entries[r] entry_json(n)
  }
  for (r = 1; r <= RECORD_COUNT; r++) {
    if (!is_in_scope(r)) continue
    line = record_json(RECORD_NAMESPACE[r], RECORD_NAME[r], RECORD_STEP[r], RECORD_LABEL[r], RECORD_CLUSTER[r], RECORD_RUN[r], entries[r])
    if (mode == "cleanup" || (entries[r] == "" && !LIVE_RECORD[r])) print line >work("records.empty")
    else if (r in CHANGED) print line
  }
}

BEGIN { FS = OFS = "\t" }

$1 == "record" {
  r = ++RECORD_COUNT
  RECORD_NAMESPACE[r] = $2
  RECORD_NAME[r] = $3
  RECORD_INSTALLATION[r] = $4
  RECORD_STEP[r] = $6
  RECORD_CLUSTER[r] = $7
  RECORD_RUN[r] = $8
  RECORD_LABEL[r] = $9
  if ($4 == plan("cluster.installation")) {
    own_records++
    if ($5 != "1") unknown_format = 1
  }
}

is_entry_line() { ENTRY_RECORD[read_entry()] = r }

END {
  if (unknown_format) exit 3
  load_steps()
  if (!own_records && mode != "sweep" && plan(at ".inventory") == "true")
    notice("WARNING: this cluster has no inventory of installation " plan("cluster.installation") ", so NOTHING WAS REMOVED. " \
      "If the objects are still there, check the context, inventoryNamespace and installationId")
  for (r = 1; r <= RECORD_COUNT; r++) LIVE_RECORD[r] = is_live(r) && !(mode == "cleanup" && is_in_scope(r))
  if (mode == "sweep" && sweep_is_blind()) exit
  for (n = 1; n <= ENTRY_COUNT; n++) IN_SCOPE[n] = is_in_scope(ENTRY_RECORD[n]) && !is_declared(n) && ENTRY_STATE[n] != "removed"
  for (n = 1; n <= ENTRY_COUNT; n++) if (IN_SCOPE[n] && FATE[n] == "") decide(n)
  if (output == "doomed") print_doomed()
  else print_records()
}
