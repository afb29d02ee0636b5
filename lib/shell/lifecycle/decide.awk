# The one decision on what may be deleted. Reads the inventory, then what removal.sh has listed of releases, for a mode of
# removal.sh or "recreate". It makes no call to the cluster. Says no if it refuses to go on.
#   output=doomed    prints that table, and fills the files "notices", "moved" (fields.sh), "shed" (helm/removal.sh) and
#                    "unlisted", the releases that it must have listed before its answer holds
#   output=listed    prints the records that have gained entries from those lists
#   output=records   after the deleting, prints the records to write, and lists in "records.empty" those to delete

# Custom resources go while their operator runs, and webhooks before the pods that answer for them. A release's
# pre-delete hooks run before all its objects go, and its post-delete hooks while its Namespaces are still there.
function tier_of(type) {
  if (type == "@patch" || type == "@link") return 5
  if (type == "@helm_hooks") return 8
  if (type ~ /^(Subscription\.operators\.coreos\.com|ClusterExtension\.olm\.operatorframework\.io)$/) return 30
  if (type == "ClusterServiceVersion.operators.coreos.com" || type == "@operator") return 32
  if (type ~ /^(OperatorGroup|CatalogSource)\.operators\.coreos\.com$|^ClusterCatalog\.olm\.|^@operator_group$/) return 35
  if (type == "@helm") return 65
  if (is_workload(type)) return 50
  if (!is_built_in(type)) return 10
  if (kind_in(type) ~ /WebhookConfiguration$|^APIService$/) return 40
  if (is_crd(type)) return 70
  return type == "Namespace" ? 80 : 60
}

function tell(text) { if (output == "doomed") notice(text) }

# A live record speaks for a construct that the code has now. The sweep knows each one's last run, and goes by that.
function is_live(r) {
  if (!RECORD_IS_OURS[r]) return 1
  if (mode == "cleanup" && is_in_scope(r)) return 0
  if (role_of(RECORD_STEP[r]) == "cluster")
    return RECORD_STEP[r] "" != plan("cluster.key") || RECORD_NAMESPACE[r] "" == plan("cluster.inventoryNamespace")
  if (mode == "sweep") return RECORD_RUN[head_of(r)] in CURRENT_RUN
  return role_of(RECORD_STEP[r]) == "records" && (mode == "recreate" || !is_in_scope(r))
}

function is_in_scope(r) {
  if (!RECORD_IS_OURS[r]) return 0
  if (mode == "owner" || mode == "recreate") return RECORD_STEP[r] "" == plan("key")
  return RECORD_CLUSTER[r] "" == plan("cluster.key") || role_of(RECORD_CLUSTER[r]) != "cluster"
}

function is_declared(n) { return ENTRY_STATE[n] == "declared" && LIVE_RECORD[ENTRY_RECORD[n]] }

function is_in_question(n) {
  if (!is_in_scope(ENTRY_RECORD[n]) || ENTRY_STATE[n] == "removed") return 0
  if (mode != "recreate") return !is_declared(n)
  return ENTRY_TYPE[n] == type && ENTRY_NAME[n] == name "" && same_scope(ENTRY_NAMESPACE[n], place)
}

# Unless every construct has put all that it declares on record, the sweep cannot know what is no longer declared.
function why_sweep_is_blind(    r, n, parts, missing, step) {
  for (r = 1; r <= RECORD_COUNT; r++) if (LIVE_RECORD[r] && RECORD_IS_OURS[r]) parts[RECORD_STEP[r]]++
  for (r = 1; r <= RECORD_COUNT; r++)
    if (LIVE_RECORD[r] && RECORD_IS_OURS[r] && head_of(r) == r && parts[RECORD_STEP[r]] < RECORD_PARTS[r] + 0) missing[RECORD_STEP[r]] = 1
  for (step in STEP_ROLE) {
    if (STEP_ROLE[step] == "records" && STEP_CLUSTER[step] "" == plan("cluster.key") && (!(step in parts) || (step in missing)))
      return "the inventory has no current record of " STEP_NAME[step] ". Run its install again, with terraform apply -replace"
  }
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if (ENTRY_TYPE[n] == "@unknown" && is_our_entry(n) && is_declared(n))
      return RECORD_LABEL[ENTRY_RECORD[n]] " failed before it had all its objects on record. Correct it, or drop it from the code"
  }
  return ""
}

# A destroy takes each construct before its Cluster. Terraform's -replace takes the Cluster alone, and installs nothing.
function refuse_lone_cleanup(    n, step) {
  for (n = 1; n <= ENTRY_COUNT; n++) {
    step = RECORD_STEP[ENTRY_RECORD[n]]
    if (!is_our_entry(n) || ENTRY_STATE[n] != "declared" || role_of(step) != "records") continue
    if (STEP_CLUSTER[step] "" == plan("cluster.key"))
      refuse("cleaning up", STEP_NAME[step] " is in the code and has not been destroyed, so nothing was removed", \
        "do not -replace the Cluster's Owner: replace a construct's null_resource to run it again. If this is a destroy, " \
        "that construct is not in the state: drop it from the code, and destroy again")
  }
}

# Sets FATE for every entry in question of the thing that entry n names: "forget", "keep" or "delete".
function decide(n,    count, same, i, e, heir, fate) {
  count = entries_for(ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n], same)
  for (i = 1; i <= count; i++) if (is_our_entry(e = same[i]) && is_declared(e) && mode != "recreate") heir = e
  if (heir) {
    fate = bequeath(heir, same, count) ? "forget" : "keep"
    HEIR_OF[n] = heir
  } else if ((fate = fate_of_its_release(same, count)) == "") fate = judge(n, same, count)
  for (i = 1; i <= count; i++) if (IN_QUESTION[same[i]]) FATE[same[i]] = fate
}

# What nothing of ours declares.
function judge(n, same, count,    proofs, policy, rival, held) {
  proofs = proofs_in(same, count)
  policy = policy_in(same, count)
  if (ENTRY_TYPE[n] == "@helm" && (release_name(n) in FOREIGN)) {
    tell("left " describe_entry(n) ": it is not the one that this stack created")
    return "forget"
  }
  if (policy == "retain" && (proofs != "" || ENTRY_ORIGIN[n] == "adopted"))
    return stays(n, "its removalPolicy is RETAIN", "drop that policy, if what it holds may go")
  if (proofs == "") {
    if (mode == "recreate" || (ENTRY_ORIGIN[n] == "adopted" && ENTRY_RELEASE[n] != "-"))
      explain(n, "it was there before this stack, which has no takeOwnership of it", "set takeOwnership, if what it holds may go")
    return "forget"
  }
  if ((rival = rival_for(ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n])) > 0)
    return stays(n, "installation " RECORD_INSTALLATION[ENTRY_RECORD[rival]] " declares it too", "drop it from that stack")
  if (policy != "destroy" && is_crd(ENTRY_TYPE[n]))
    return stays(n, "a CRD is removed only with removalPolicy DESTROY", "set that policy, once the CRD has no resources")
  if (policy != "destroy" && mode == "sweep" && holds_data(ENTRY_TYPE[n]))
    return stays(n, "it may hold data, so only a destroy or removalPolicy DESTROY removes it")
  if (policy != "destroy" && mode == "sweep" && ENTRY_TYPE[n] == "@helm" && (held = data_held_by(n)) != "")
    return stays(n, "it holds " shorten(held, 200) ", so only a destroy or removalPolicy DESTROY removes it")
  DOOMED_PROOFS[n] = proofs
  DOOMED_POLICY[n] = policy
  return "delete"
}

function explain(n, reason, way) {
  if (mode == "recreate") refuse("recreating " describe_entry(n), "it is not deleted: " reason, "undo the change, or rename the object; or " way)
  if (mode != "cleanup" || ENTRY_STATE[n] != "left") tell("left " describe_entry(n) ": " reason)
}

function stays(n, reason, way) {
  explain(n, reason, way)
  STAYS[n] = 1
  return "keep"
}

# Once an entry says that the object was adopted, only a UID can prove that we created it.
function proofs_in(same, count,    i, e, is_adopted, proofs) {
  for (i = 1; i <= count; i++) if (is_our_entry(e = same[i]) && ENTRY_ORIGIN[e] == "adopted" && ENTRY_TYPE[e] !~ /^@/) is_adopted = 1
  for (i = 1; i <= count; i++) {
    if (!is_our_entry(e = same[i]) || ENTRY_ORIGIN[e] != "created" || ENTRY_STATE[e] == "removed") continue
    if (!is_adopted) proofs = append(proofs, proofs_of(e), " ")
    else if (ENTRY_UID[e] != "-") proofs = append(proofs, ENTRY_UID[e], " ")
  }
  return proofs
}

# Of several policies the most careful holds. An entry that only fills a gap has none, and goes by its release's.
function policy_in(same, count,    i, e, policies, releases, found) {
  for (i = 1; i <= count; i++) {
    if (!is_our_entry(e = same[i]) || ENTRY_STATE[e] == "removed") continue
    if (ENTRY_POLICY[e] != "-") policies = policies " " ENTRY_POLICY[e]
    else if ((found = release_entry_of(e)) > 0) releases = releases " " ENTRY_POLICY[found]
  }
  if (policies == "") policies = releases
  return among("retain", policies) ? "retain" : among("destroy", policies) && !among("default", policies) ? "destroy" : "default"
}

function release_name(n) { return ENTRY_NAMESPACE[n] "/" ENTRY_NAME[n] }

# The entry for the release that holds entry e's object, in the same construct's record; or 0.
function release_entry_of(e,    count, same, i) {
  count = ENTRY_TYPE[e] == "@helm" ? 0 : entries_for_release(ENTRY_RELEASE[e], same)
  for (i = 1; i <= count; i++)
    if (ENTRY_STATE[same[i]] != "removed" && head_of(ENTRY_RECORD[same[i]]) == head_of(ENTRY_RECORD[e])) return same[i]
  return 0
}

# What a sweep left when it had left the chart is no longer the release's.
function is_still_in(e, release) { return ENTRY_STATE[e] != "left" || ENTRY_STATE[release] == "left" }

# A release that stays keeps its objects. Returns its fate, or "" if the object is to be judged by itself.
function fate_of_its_release(same, count,    i, e, release) {
  for (i = 1; i <= count; i++) {
    if (!IN_QUESTION[e = same[i]] || !(release = release_entry_of(e)) || !IN_QUESTION[release]) continue
    if (release in RELEASE_HEIR) {
      # Without a list of the heir's objects, any may be one of them.
      if (ENTRY_RELEASE[RELEASE_HEIR[release]] == "-") return "keep"
    } else if (FATE[release] != "delete" && is_still_in(e, release)) {
      if (FATE[release] == "keep" || ENTRY_POLICY[e] == "retain") STAYS[e] = 1
      return e in STAYS ? "keep" : "forget"
    }
  }
  return ""
}

function data_held_by(release,    e, count, same, i, is_free, held, named) {
  for (e = 1; e <= ENTRY_COUNT; e++) {
    if (ENTRY_RELEASE[e] != release_name(release) || !IN_QUESTION[e] || !holds_data(ENTRY_TYPE[e]) || !is_still_in(e, release)) continue
    count = entries_for(ENTRY_TYPE[e], ENTRY_NAMESPACE[e], ENTRY_NAME[e], same)
    is_free = policy_in(same, count) == "destroy"
    for (i = 1; i <= count; i++) if (is_declared(same[i])) is_free = 1
    if (!is_free && !named[describe_entry(e)]++) held = append(held, describe_entry(e))
  }
  return held
}

# An object that moved to another construct stays ours. Only the sweep hands it over: owners run side by side.
function bequeath(heir, same, count,    i, e) {
  if (mode != "sweep" || !is_in_scope(ENTRY_RECORD[heir]) || ENTRY_ORIGIN[heir] == "wanted") return 0
  for (i = 1; i <= count; i++) {
    e = same[i]
    if (!IN_QUESTION[e] || ENTRY_ORIGIN[e] != "created") continue
    if (ENTRY_UID[e] != ENTRY_UID[heir] && !(ENTRY_UID[e] == "-" && ENTRY_TYPE[e] ~ /^@/)) continue
    ENTRY_ORIGIN[heir] = "created"
    if (ENTRY_TYPE[e] ~ /^@/ && ENTRY_DETAIL[e] != "-") ENTRY_DETAIL[heir] = ENTRY_DETAIL[e]
    CHANGED[ENTRY_RECORD[heir]] = 1
  }
  return 1
}

function manager_of(e) { return ENTRY_RELEASE[e] == "-" ? our_manager() : "helm" }

# Lists what is left to do for an object that has moved: to take it out of a release that stays, and to retire the
# manager of its former source.
function print_move(n,    heir, count, same, i, e, formers, is_kept, release) {
  heir = HEIR_OF[n]
  count = entries_for(ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n], same)
  for (i = 1; i <= count; i++) {
    if (is_declared(e = same[i])) is_kept[manager_of(e)] = 1
    if (!IN_QUESTION[e] || ENTRY_ORIGIN[e] == "wanted") continue
    formers[manager_of(e)] = 1
    release = release_entry_of(e)
    if (release && IN_QUESTION[release] && !(release in RELEASE_HEIR) && FATE[release] != "delete")
      print ENTRY_NAMESPACE[release], ENTRY_NAME[release], ENTRY_TYPE[e], ENTRY_NAMESPACE[e], ENTRY_NAME[e] >work("shed")
  }
  for (e in formers) {
    if (!(e in is_kept))
      print 0, ENTRY_UID[heir], ENTRY_TYPE[n], ENTRY_NAMESPACE[heir], ENTRY_NAME[n], e, manager_of(heir), ENTRY_DETAIL[heir] >work("moved")
  }
}

# Two releases overwrite each other's object. A move cannot be told from that until both have run.
function warn_of_doubles(    n, count, same, i) {
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if (ENTRY_RELEASE[n] == "-" || !is_our_entry(n) || !is_declared(n) || among(ENTRY_TYPE[n], "Namespace @helm")) continue
    count = entries_for(ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n], same)
    for (i = 1; i <= count; i++) {
      if (same[i] > n && is_our_entry(same[i]) && is_declared(same[i]) && !among(ENTRY_RELEASE[same[i]], "- " ENTRY_RELEASE[n]))
        tell("warning: the charts of " RECORD_LABEL[ENTRY_RECORD[n]] " and " RECORD_LABEL[ENTRY_RECORD[same[i]]] " both render " \
          describe_entry(n) ", and overwrite each other. Leave it out of one")
    }
  }
}

# Deleting a namespace would take with it what was retained, or what is still declared, here or by another installation.
function occupant_of(namespace,    e) {
  for (e = 1; e <= ENTRY_COUNT; e++) {
    if (ENTRY_NAMESPACE[e] != namespace "" || ENTRY_STATE[e] == "removed" || FATE[e] == "delete") continue
    if (!is_our_entry(e)) {
      if (!is_taken(e)) return describe_entry(e) " of installation " RECORD_INSTALLATION[ENTRY_RECORD[e]]
    } else if (ENTRY_POLICY[e] == "retain" || (e in STAYS)) return describe_entry(e) ", which is retained"
    else if (is_declared(e)) return describe_entry(e) ", which " RECORD_LABEL[ENTRY_RECORD[e]] " declares"
  }
  for (e = 1; e <= RECORD_COUNT; e++)
    if (RECORD_NAMESPACE[e] == namespace "" && LIVE_RECORD[e]) return "the inventory of installation " RECORD_INSTALLATION[e]
  return ""
}

# Whether what another installation has let go of is now ours to delete.
function is_taken(e,    count, same, i) {
  count = entries_for(ENTRY_TYPE[e], ENTRY_NAMESPACE[e], ENTRY_NAME[e], same)
  for (i = 1; i <= count; i++) if (FATE[same[i]] == "delete") return 1
  return 0
}

function print_doomed(    n, occupant, dooms_namespace) {
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if ((n in HEIR_OF) && FATE[n] == "forget" && ENTRY_TYPE[n] !~ /^@/) print_move(n)
    if (!(n in DOOMED_PROOFS)) continue
    if (ENTRY_TYPE[n] == "Namespace" && (occupant = occupant_of(ENTRY_NAME[n])) != "") {
      tell("warning: " describe_entry(n) " stays: it holds " occupant)
      continue
    }
    if (ENTRY_TYPE[n] == "Namespace") dooms_namespace = 1
    if (ENTRY_TYPE[n] == "@helm") print_row(n, "@helm_hooks")
    print_row(n, ENTRY_TYPE[n])
  }
  for (n = 1; n <= ENTRY_COUNT; n++) if (ENTRY_TYPE[n] == "@helm") ask_for_list(n, dooms_namespace)
}

function print_row(n, type) {
  print tier_of(type), DOOMED_PROOFS[n], type, ENTRY_NAMESPACE[n], ENTRY_NAME[n], DOOMED_POLICY[n], ENTRY_DETAIL[n]
}

# A record in format 1 has no entries for a release's objects, and someone may have upgraded a release by hand.
function ask_for_list(n, dooms_namespace,    need) {
  if (!is_our_entry(n) || ENTRY_STATE[n] == "removed" || (release_name(n) in LISTED)) return
  if (FATE[n] == "delete" || (dooms_namespace && ENTRY_RELEASE[n] == "-")) need = "needed"
  else if (mode == "sweep" && IN_QUESTION[n] && !(n in RELEASE_HEIR) && ENTRY_STATE[n] != "left") need = "useful"
  if (need != "" && !ASKED[release_name(n), need]++) print ENTRY_NAMESPACE[n], ENTRY_NAME[n], need >work("unlisted")
}

# The current line is "member", a release, a type, a namespace, a name, and "retain" or "-".
function add_member(    release, type, namespace, name, policy, count, releases, i, r, known, same, k, is_on_record) {
  release = $2; type = $3; namespace = $4; name = $5; policy = $6
  count = entries_for_release(release, releases)
  for (i = 1; i <= count; i++) {
    if (!is_our_entry(r = releases[i]) || ENTRY_STATE[r] == "removed") continue
    is_on_record = 0
    known = entries_for(type, namespace, name, same)
    for (k = 1; k <= known; k++)
      if (ENTRY_RELEASE[same[k]] == release && head_of(ENTRY_RECORD[same[k]]) == head_of(ENTRY_RECORD[r])) is_on_record = 1
    if (is_on_record) continue
    $0 = ENTRY_ORIGIN[r] OFS "-" OFS type OFS namespace OFS name OFS policy OFS ENTRY_STATE[r] OFS "-" OFS release
    ENTRY_RECORD[read_entry()] = ENTRY_RECORD[r]
    CHANGED[ENTRY_RECORD[r]] = 1
  }
}

function mark_listed(release,    count, releases, i) {
  count = entries_for_release(release, releases)
  for (i = 1; i <= count; i++) {
    if (!is_our_entry(releases[i]) || ENTRY_RELEASE[releases[i]] != "-") continue
    ENTRY_RELEASE[releases[i]] = release
    CHANGED[ENTRY_RECORD[releases[i]]] = 1
  }
}

# Volume claims outlive the StatefulSet that made them, so it leaves a mark, with its templates' names, until the cleanup.
function settle(n,    key) {
  key = ENTRY_TYPE[n] SUBSEP ENTRY_NAMESPACE[n] SUBSEP ENTRY_NAME[n]
  if (FATE[n] == "keep" || (FATE[n] == "delete" && !(key in REMOVED) && !((ENTRY_TYPE[n], "-", ENTRY_NAME[n]) in REMOVED))) return "left"
  if (FATE[n] != "delete" || !(key in REMOVED) || among(REMOVED[key], "- ")) return ""
  ENTRY_DETAIL[n] = REMOVED[key]
  return "removed"
}

function print_records(    line, cells, n, r, state, entries, is_used) {
  while ((getline line <work("removed")) > 0) {
    split(line, cells, "\t")
    REMOVED[cells[1], cells[2], cells[3]] = or_dash(cells[4])
  }
  for (n = 1; n <= ENTRY_COUNT; n++) {
    r = ENTRY_RECORD[n]
    if (output == "records" && FATE[n] != "" && (state = settle(n)) != ENTRY_STATE[n]) {
      ENTRY_STATE[n] = state
      CHANGED[r] = 1
    }
    if (ENTRY_STATE[n] == "") continue
    entries[r] = entries[r] entry_json(n)
    is_used[head_of(r)] = 1
  }
  for (r = 1; r <= RECORD_COUNT; r++) {
    if (!is_in_scope(r)) continue
    line = record_json(RECORD_NAMESPACE[r], RECORD_NAME[r], RECORD_STEP[r], RECORD_LABEL[r], RECORD_CLUSTER[r], RECORD_RUN[r], \
      LIVE_RECORD[r] ? RECORD_CONTENT[r] : "-", RECORD_PARTS[r], entries[r])
    if (output == "records" && (mode == "cleanup" || (!(head_of(r) in is_used) && !LIVE_RECORD[r]))) print line >work("records.empty")
    else if (r in CHANGED) print line
  }
}

# Releases come first, as their objects follow them.
function decide_all(    n, count, same, i) {
  for (n = 1; n <= ENTRY_COUNT; n++) IN_QUESTION[n] = is_in_question(n)
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if (!IN_QUESTION[n] || ENTRY_TYPE[n] != "@helm") continue
    if (FATE[n] == "") decide(n)
    count = entries_for("@helm", ENTRY_NAMESPACE[n], ENTRY_NAME[n], same)
    for (i = 1; i <= count; i++) if (is_our_entry(same[i]) && is_declared(same[i])) RELEASE_HEIR[n] = same[i]
  }
  for (n = 1; n <= ENTRY_COUNT; n++) if (IN_QUESTION[n] && FATE[n] == "") decide(n)
}

BEGIN { FS = OFS = "\t" }
FILENAME ~ /\/inventory$/ { read_inventory_line(); next }
$1 == "asked" { LISTED[$2] = 1 }
$1 == "foreign" { FOREIGN[$2] = 1 }
$1 == "listed" { mark_listed($2) }
$1 == "member" { add_member() }

END {
  if (output == "doomed") for (i = split("notices moved shed unlisted", files, " "); i > 0; i--) printf "" >work(files[i])
  if (UNKNOWN_FORMAT) refuse("reading the inventory", "a later release of cdktf-kube-install wrote it, in a format that this one " \
    "does not know", "upgrade cdktf-kube-install")
  load_steps()
  for (i = split(plan(at ".runs"), runs, " "); i > 0; i--) CURRENT_RUN[runs[i]] = 1
  for (r = 1; r <= RECORD_COUNT; r++) {
    LIVE_RECORD[r] = is_live(r)
    own_records += RECORD_IS_OURS[r]
  }
  if (!own_records && mode != "sweep" && plan(at ".inventory") == "true")
    tell("WARNING: this cluster has no inventory of installation " plan("cluster.installation") ", so NOTHING WAS REMOVED. " \
      "If the objects are still there, check the context, inventoryNamespace and installationId")
  if (mode == "cleanup") refuse_lone_cleanup()
  if (mode == "sweep" && (reason = why_sweep_is_blind()) != "") {
    tell("warning: nothing is swept, because " reason)
    exit
  }
  decide_all()
  if (output == "doomed" && mode == "sweep") warn_of_doubles()
  if (output == "doomed") print_doomed()
  else print_records()
}
