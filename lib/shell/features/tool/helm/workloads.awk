# Reads the step's entries, and perhaps the inventory. Prints a table (inventory/apply.sh, with UIDs as modes) of the
# workloads that have left `release`, that the sweep would remove and that no other construct declares. Says no if there
# is none.
BEGIN { FS = OFS = "\t" }

FILENAME ~ /\/entries$/ {
  if ($1 == "created" && $9 == release && $7 != "claimed" && $7 != "removed" && $6 != "retain" &&
    has_trait($3, "stoppable"))
    LEFT[++leavers] = $0
  next
}

$1 == "record" { is_other = $6 "" != plan("key") || $4 "" != plan("cluster.installation") }
is_other && is_entry_line() && $7 == "declared" && $9 != release { DECLARED[$3, $4, $5] = 1 }

END {
  for (i = 1; i <= leavers; i++) {
    $0 = LEFT[i]
    if (!(($3, $4, $5) in DECLARED)) print ++count, 2, $2, "apps/v1", kind_in($3), $3, $4, $5
  }
  exit count ? 0 : 3
}
