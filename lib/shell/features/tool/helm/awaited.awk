# Reads rows of live objects, then the table of a chart's objects, and prints what rules/awaited.awk reads.
BEGIN { FS = OFS = "\t" }

$1 == "object" { BEFORE[make_type($2, $3), $4, $5] = $7 }

$1 ~ /^[0-9]+$/ && (has_trait($6, "rolls") || $6 == "PersistentVolumeClaim") {
  print $6, $7, $8, (($6, $7, $8) in BEFORE ? BEFORE[$6, $7, $8] : "-")
}
