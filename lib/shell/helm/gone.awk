# Reads rows of live objects, and prints a gate on the deletion of each.
BEGIN { FS = "\t" }
$1 == "object" { print pair("rule", "gone") pair("type", make_type($2, $3)) pair("namespace", $4) pair("name", $5) pair("uid", $6) }
