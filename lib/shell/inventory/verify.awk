# Reads the inventory, rows of live objects, then a table of doomed ones. Prints those that are still ours to delete,
# with
# their UIDs and, last, their apiVersions and claim templates. The others are gone, or someone else's by now, and are
# listed as removed.

# Someone may have given it to a release by hand. A mark that was only copied into a manifest comes without Helm's
# manager.
function is_in_other_release(row,    count, same, i) {
  if (LIVE_RELEASE[row] == "-" || among(LIVE_RELEASE[row], $2)) return 0
  count = entries_for_release(LIVE_RELEASE[row], same)
  for (i = 1; i <= count; i++) if (ENTRY_STATE[same[i]] == "declared" && ENTRY_RELEASE[same[i]] == "-") return 1
  return !count && has_manager(row, "helm") && !was_ours_in(row)
}

function was_ours_in(row,    count, same, i) {
  count = entries_for($3, $4, $5, same)
  for (i = 1; i <= count; i++) if (ENTRY_RELEASE[same[i]] == LIVE_RELEASE[row]) return 1
  return 0
}

BEGIN { FS = OFS = "\t" }
FILENAME ~ /\/inventory$/ { read_inventory_line(); next }
$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ {
  row = live_row($3, $4, $5)
  if (row && !is_proven(row, $2)) notice("left " describe_key($3, $4, $5) ": it is not the one that this stack created")
  else if (row && is_in_other_release(row))
    notice("left " describe_key($3, $4, $5) ": it now belongs to Helm release " LIVE_RELEASE[row])
  else if (row) {
    $2 = LIVE_UID[row]
    $4 = LIVE_NAMESPACE[row]
    print $0, LIVE_API_VERSION[row], LIVE_CLAIM_TEMPLATES[row]
    next
  }
  print $3, $4, $5 >>work("removed")
}
