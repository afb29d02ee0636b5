# The records as they are after the deleting.

# Volume claims outlive the StatefulSet that made them, so it leaves a mark, with its templates' names, until the
# cleanup.
function settle(n,    key) {
  key = ENTRY_TYPE[n] SUBSEP ENTRY_NAMESPACE[n] SUBSEP ENTRY_NAME[n]
  if (FATE[n] == "keep" || (FATE[n] == "delete" && !(key in REMOVED) &&
    !((ENTRY_TYPE[n], "-", ENTRY_NAME[n]) in REMOVED))) return "left"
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
    line = record_json(RECORD_NAMESPACE[r], RECORD_NAME[r], RECORD_STEP[r], RECORD_LABEL[r], RECORD_CLUSTER[r],
      RECORD_RUN[r], \
      LIVE_RECORD[r] ? RECORD_CONTENT[r] : "-", RECORD_PARTS[r], entries[r])
    if (output == "records" && (mode == "cleanup" || (!(head_of(r) in is_used) && !LIVE_RECORD[r])))
      print line >work("records.empty")
    else if (r in CHANGED) print line
  }
}
