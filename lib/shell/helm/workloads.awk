# Reads the step's entries, and perhaps the inventory. Prints a table (kube/apply.sh, with UIDs as modes) of the workloads
# that have left `release`, that the sweep would remove and that no other construct declares. Says no if there is none.
BEGIN { FS = OFS = "\t" }

FILENAME ~ /\/entries$/ {
  if ($1 == "created" && $9 == release && $7 != "claimed" && $7 != "removed" && $6 != "retain" && $3 ~ /^(Deployment|(Stateful|Daemon|Replica)Set)\.apps$/)
    read_entry()
  next
}

$1 == "record" { is_other = $6 "" != plan("key") || $4 "" != plan("cluster.installation") }
is_other && is_entry_line() && $7 == "declared" && $9 != release { DECLARED[$3, $4, $5] = 1 }

END {
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if ((ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n]) in DECLARED) continue
    print ++count, 2, ENTRY_UID[n], "apps/v1", kind_in(ENTRY_TYPE[n]), ENTRY_TYPE[n], ENTRY_NAMESPACE[n], ENTRY_NAME[n]
  }
  exit count ? 0 : 3
}
