# Reads entries and prints this step's record: form "open" as they are, "closed" with those that this run did not claim
# marked as dropped, "stub" with its identity alone.
BEGIN { FS = "\t" }
is_entry_line() { read_entry() }

END {
  namespace = plan("cluster.inventoryNamespace")
  name = "kube-install-" plan("cluster.installation") "-" plan("key")
  if (form == "stub") {
    print "{\"apiVersion\":\"v1\",\"kind\":\"ConfigMap\",\"metadata\":{\"namespace\":" json_string(namespace) ",\"name\":" json_string(name) "}}"
    exit
  }
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if (ENTRY_STATE[n] == "claimed") ENTRY_STATE[n] = "declared"
    else if (form == "closed" && ENTRY_STATE[n] == "declared") ENTRY_STATE[n] = "dropped"
    lines[n] = entry_json(n)
  }
  print record_json(namespace, name, plan("key"), plan("name"), plan("cluster.key"), plan("run"), join(lines, ENTRY_COUNT, ""))
}
