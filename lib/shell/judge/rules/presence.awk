# The gates exists, absent and count, and "gone", which waits for a deletion.
#
# Offers: explain_lingering

function judge_exists(    found, count, i) {
  count = require_objects(found)
  for (i = 1; i <= count; i++) if (!has_field(found[i], "metadata.deletionTimestamp")) return ready("")
  if (count > 0) pending("KI402", "it is being deleted", "find out what deleted it")
}

# A kind that is not served may be a misspelt one, so it does not count as absence.
function judge_absent(    found, count) {
  if ((count = select_objects(found)) == 0) ready("")
  else if (count > 0) explain_lingering(found[1])
}

function judge_count(    found, count, i, live, wanted) {
  if ((count = select_objects(found)) < 0) return
  for (i = 1; i <= count; i++) live += !has_field(found[i], "metadata.deletionTimestamp")
  live += 0
  if (live && live >= number(TARGET, "atLeast") && (!has_field(TARGET, "atMost") || live <= number(TARGET, "atMost")))
    return ready("")
  wanted = "at least " field_or(TARGET, "atLeast", 1) \
    (has_field(TARGET, "atMost") ? " and at most " field(TARGET, "atMost") : "")
  pending("KI420", "found " live ", need " wanted, "check the selector, and whatever should create them")
  look(target_namespace(), "get " tolower(target_type()) " --show-labels")
}

# A successor of the same name is someone else's.
function judge_gone(    found, count) {
  count = select_objects(found)
  if (count == 0 || (count > 0 && uid_of(found[1]) != field(TARGET, "uid"))) pass_for_good("")
  else if (count > 0) explain_lingering(found[1])
  QUIET[TARGET_NUMBER] = RANK[TARGET_NUMBER] == READY || WAITED < 3
}

function explain_lingering(object,    finalizers, i, condition) {
  finalizers = joined(object, "metadata.finalizers", ", ")
  if (!has_field(object, "metadata.deletionTimestamp"))
    pending("KI403", title_of(object) " is still there", "remove it, or whatever keeps creating it")
  else if (finalizers == "foregroundDeletion") progress("what it owns is being removed")
  else if (finalizers != "")
    pending("KI403", "it is held by the finalizer " \
      swap(swap(finalizers, ", foregroundDeletion", ""), "foregroundDeletion, ", ""),
      "the controller behind that finalizer must be running to release it")
  else pending("KI403", "it is still being deleted", "find out what holds up its contents")
  if (finalizers == "foregroundDeletion" && WAITED >= 30)
    pending("KI403", "what it owns is still there", "find out what holds up its pods, or its other dependents")
  for (i = 0; field(object, "kind") == "Namespace" && i < size_of(object, "status.conditions"); i++) {
    condition = subtree(object, "status.conditions." i)
    if (field(condition, "status") == "True") evidence(field(condition, "message"))
  }
  if (finalizers ~ /foregroundDeletion|pvc-protection/) name_lingering_pods(object)
  look_at(object)
}

function name_lingering_pods(object,    count, pods, i, named, is_claim) {
  is_claim = field(object, "kind") == "PersistentVolumeClaim"
  count = peek_list("Pod", namespace_of(object), selector_at(object, "spec.selector.matchLabels"), pods)
  for (i = 1; i <= count && named < 5; i++) {
    if (is_claim ? !index(pods[i], ".claimName\037" name_of(object) "\036") : !has_subtree(object, "spec.selector"))
      continue
    named++
    evidence("pod " name_of(pods[i]) (is_claim ? " uses it" : " is still there") \
      (size_of(pods[i], "metadata.finalizers") ? \
      ", held by the finalizer " joined(pods[i], "metadata.finalizers", ", ") : ""))
  }
}

END {
  while (next_target("exists")) judge_exists()
  while (next_target("absent")) judge_absent()
  while (next_target("count")) judge_count()
  while (next_target("gone")) judge_gone()
}
