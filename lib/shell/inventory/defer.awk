# Reads rows of live objects, then a table. Adds to the file "later" the objects that are being deleted, and those of a
# kind that the file "err" says is not served; prints the others. Fails if none was put off.
BEGIN {
  FS = "\t"
  errors = read_file(error_file())
}

$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ {
  if (index(errors, "no matches for kind \"" $5 "\" in version \"" $4 "\"") || LIVE_DELETING[live_row($6, $7, $8)]) {
    print >>work("later")
    deferred++
  } else print
}

END { exit deferred ? 0 : 3 }
