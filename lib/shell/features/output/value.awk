# Reads a value and a closing dot, and prints the answer of an `external` data source.
{ LINES[NR] = $0 }

END {
  sub(/\.$/, "", LINES[NR])
  print "{\"value\":" json_string(join(LINES, NR, "\n")) "}"
}
