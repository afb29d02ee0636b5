# Reads entries, and prints a target for each object that is still declared. One whose gate is off need only exist.
BEGIN { FS = "\t" }

NF == 8 && $3 !~ /^@/ && $7 != "dropped" {
  rule = field(options_for($3, $4, $5), "gate") == "false" ? "exists" : "rollout"
  print pair("rule", rule) pair("type", $3) pair("namespace", $4) pair("name", $5) pair("origin", $1)
}
