# Completes the inventory with the objects that Helm has in a release.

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
      if (ENTRY_RELEASE[same[k]] == release && head_of(ENTRY_RECORD[same[k]]) == head_of(ENTRY_RECORD[r]))
        is_on_record = 1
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
