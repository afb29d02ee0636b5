# Reads verified objects. Prints them as a table of apply.sh, adds a gate for each, and lists it as removed: the
# inventory is updated only once those gates have passed.
BEGIN { FS = OFS = "\t" }

{
  print NR, 1, $2, $8, kind_in($3), $3, $4, $5
  print pair("rule", "gone") pair("type", $3) pair("namespace", $4) pair("name", $5) pair("uid", $2) >>work("targets")
  print $3, $4, $5, or_dash($9) >>work("removed")
}
