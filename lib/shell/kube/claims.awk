# Reads rows of live objects, then a table, and prints a claim for each object of the table (see lifecycle/merge.awk).
# After the apply it also adds each object's gate.
BEGIN { FS = OFS = "\t" }

$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ {
  row = live_row($6, $7, $8)
  namespace = row ? LIVE_NAMESPACE[row] : $7
  options = options_for($6, namespace, $8)
  if (phase == "after") how = "applied"
  else how = !row ? "created" : LIVE_IS_MANAGED[row] ? "managed" : "found"
  print how, (row ? LIVE_UID[row] : "-"), $6, namespace, $8, or_dash(field(options, "removalPolicy")), "-"
  if (phase == "after" && field(options, "gate") != "false")
    print pair("rule", "rollout") pair("applied", "true") pair("type", $6) pair("namespace", namespace) pair("name", $8) \
      pair("uid", LIVE_UID[row]) pair("generation", LIVE_GENERATION[row]) pair("hint", LIVE_HINT[row]) >>work("targets")
}
