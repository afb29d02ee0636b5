# Reads a table, then its objects. Fails on one that holds U+0085. The server reads an applied object as YAML, and would
# silently make a blank of it; the other characters that YAML cannot carry, it refuses by itself.
BEGIN { FS = "\t" }

NR == FNR {
  TITLE[$1] = describe_key($6, $7, $8)
  next
}

index($0, "\302\205") {
  print TITLE[FNR] " has the character U+0085, which the API server cannot take in an apply"
  exit 3
}
