# Reads entries and prints this step's record: form "open" as they are, "closed" with those that this run did not claim
# marked as dropped.
BEGIN { FS = "\t" }
is_entry_line() { read_entry() }

END {
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if (ENTRY_STATE[n] == "claimed") ENTRY_STATE[n] = "declared"
    else if (form == "closed" && ENTRY_STATE[n] == "declared") ENTRY_STATE[n] = "dropped"
    lines[n] = entry_json(n)
  }
  print record_json(plan("cluster.inventoryNamespace"), own_record_name(), plan("key"), plan("name"), plan("cluster.key"), plan("run"), \
    join(lines, ENTRY_COUNT, ""))
}
