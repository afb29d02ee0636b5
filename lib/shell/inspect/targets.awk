# Reads entries, and prints a target for each object that is still declared. One whose gate is off need only exist.
BEGIN { FS = "\t" }

# A release's objects are listed from Helm, which also knows those of a record in format 1.
NF == 9 && $1 != "wanted" && $3 !~ /^@/ && $7 == "declared" && $9 == "-" {
  rule = field(options_for($3, $4, $5), "gate") == "false" ? "exists" : "rollout"
  print pair("rule", rule) pair("type", $3) pair("namespace", $4) pair("name", $5) pair("origin", $1)
}
