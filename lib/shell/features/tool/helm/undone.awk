# Reads rows of what was there before an upgrade, the table of the revision before it, and then its own. Prints the
# lines that a rollback would delete and must not.
BEGIN { FS = "\t" }
$1 == "object" { read_object_row() }
FILENAME ~ /\/base\.table$/ { RESTORED[$6, $7, $8] = 1 }

FILENAME ~ /\/last\.table$/ && !(($6, $7, $8) in RESTORED) {
  policy = policy_of(options_for($6, $7, $8), $3)
  if (live_row($6, $7, $8) || holds_data($6) || (policy == "-" ? plan("removalPolicy") : policy) == "retain") print
}
