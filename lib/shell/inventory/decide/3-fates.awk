# The fate of each thing that is in question. docs/lifecycle.md has the same rules as a table.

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
      explain(n, "it was there before this stack, which has no takeOwnership of it",
        "set takeOwnership, if what it holds may go")
    return "forget"
  }
  if ((rival = rival_for(ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n])) > 0)
    return stays(n, "installation " RECORD_INSTALLATION[ENTRY_RECORD[rival]] " declares it too",
      "drop it from that stack")
  if (policy != "destroy" && is_crd(ENTRY_TYPE[n]))
    return stays(n, "a CRD is removed only with removalPolicy DESTROY",
      "set that policy, once the CRD has no resources")
  if (policy != "destroy" && mode == "sweep" && holds_data(ENTRY_TYPE[n]))
    return stays(n, "it may hold data, so only a destroy or removalPolicy DESTROY removes it")
  if (policy != "destroy" && mode == "sweep" && ENTRY_TYPE[n] == "@helm" && (held = data_held_by(n)) != "")
    return stays(n, "it holds " shorten(held, 200) ", so only a destroy or removalPolicy DESTROY removes it")
  DOOMED_PROOFS[n] = proofs
  DOOMED_POLICY[n] = policy
  return "delete"
}

function explain(n, reason, way) {
  if (mode == "recreate")
    refuse("KI216", "recreating " describe_entry(n), "it is not deleted: " reason,
      "undo the change, or rename the object; or " way)
  if (mode != "cleanup" || ENTRY_STATE[n] != "left") tell("left " describe_entry(n) ": " reason)
}

function stays(n, reason, way) {
  explain(n, reason, way)
  STAYS[n] = 1
  return "keep"
}

# Once an entry says that the object was adopted, only a UID can prove that we created it.
function proofs_in(same, count,    i, e, is_adopted, proofs) {
  for (i = 1; i <= count; i++) if (is_our_entry(e = same[i]) && ENTRY_ORIGIN[e] == "adopted" && ENTRY_TYPE[e] !~ /^@/)
    is_adopted = 1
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
  return among("retain", policies) ? "retain" : among("destroy", policies) &&
    !among("default", policies) ? "destroy" : "default"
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
    if (ENTRY_RELEASE[e] != release_name(release) || !IN_QUESTION[e] || !holds_data(ENTRY_TYPE[e]) ||
      !is_still_in(e, release)) continue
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
    if (RECORD_NAMESPACE[e] == namespace "" && LIVE_RECORD[e])
      return "the inventory of installation " RECORD_INSTALLATION[e]
  return ""
}

# Whether what another installation has let go of is now ours to delete.
function is_taken(e,    count, same, i) {
  count = entries_for(ENTRY_TYPE[e], ENTRY_NAMESPACE[e], ENTRY_NAME[e], same)
  for (i = 1; i <= count; i++) if (FATE[same[i]] == "delete") return 1
  return 0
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
