# Reads rows of live objects, then a table of what a manifest, or the chart of `release`, has just applied. Prints a
# claim for each (see inventory/merge.awk), and adds its gate.
BEGIN { FS = OFS = "\t" }

$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ {
  row = live_row($6, $7, $8)
  namespace = row ? LIVE_NAMESPACE[row] : $7
  options = options_for($6, namespace, $8)
  is_gated = field(options, "gate") != "false"
  print (release == "-" ? "applied" : "rendered"), (row ? LIVE_UID[row] : "-"), $6, namespace, $8,
    policy_of(options, $3), \
    (!is_workload($6) ? "-" : is_gated ? "gated" : "ungated"), release
  if (is_gated)
    print pair("rule", "rollout") pair("applied", "true") pair("type", $6) pair("namespace", namespace) \
      pair("name", $8) \
      pair("uid", LIVE_UID[row]) pair("generation", LIVE_GENERATION[row]) pair("hint", LIVE_HINT[row]) >>work("targets")
}
