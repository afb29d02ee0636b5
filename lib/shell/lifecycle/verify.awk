# Reads rows of live objects, then a table of doomed ones. Prints those that are still the objects we created, with
# their UIDs and, last, their apiVersions. The others are gone, or someone else's by now, and are listed as removed.
BEGIN { FS = OFS = "\t" }

$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ {
  row = live_row($3, $4, $5)
  if (row && (among(LIVE_UID[row], $2) || (among("-", $2) && LIVE_IS_MANAGED[row]))) {
    $2 = LIVE_UID[row]
    print $0, LIVE_API_VERSION[row]
    next
  }
  if (row) print "left " describe_key($3, $4, $5) ": it is not the one that this stack created" >>work("notices")
  print $3, $4, $5 >>work("removed")
}
