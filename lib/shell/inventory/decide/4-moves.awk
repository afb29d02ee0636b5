# What is left to do for objects that more than one construct has had.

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
      print ENTRY_NAMESPACE[release], ENTRY_NAME[release], ENTRY_TYPE[e], ENTRY_NAMESPACE[e],
        ENTRY_NAME[e] >work("shed")
  }
  for (e in formers) {
    if (!(e in is_kept))
      print 0, ENTRY_UID[heir], ENTRY_TYPE[n], ENTRY_NAMESPACE[heir], ENTRY_NAME[n], e, manager_of(heir),
        ENTRY_DETAIL[heir] >work("moved")
  }
}

# Two releases overwrite each other's object. A move cannot be told from that until both have run.
function warn_of_doubles(    n, count, same, i) {
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if (ENTRY_RELEASE[n] == "-" || !is_our_entry(n) || !is_declared(n) || among(ENTRY_TYPE[n], "Namespace @helm"))
      continue
    count = entries_for(ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n], same)
    for (i = 1; i <= count; i++) {
      if (same[i] > n && is_our_entry(same[i]) && is_declared(same[i]) &&
        !among(ENTRY_RELEASE[same[i]], "- " ENTRY_RELEASE[n]))
        tell("warning: the charts of " RECORD_LABEL[ENTRY_RECORD[n]] " and " RECORD_LABEL[ENTRY_RECORD[same[i]]] \
          " both render " \
          describe_entry(n) ", and overwrite each other. Leave it out of one")
    }
  }
}
