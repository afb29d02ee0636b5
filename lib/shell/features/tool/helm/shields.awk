# Reads rows of live objects, then a table. Prints a stub that marks each live one for Helm to keep, and writes one that
# takes the mark off to the file "shields.down". The others go to the file "absent", as type, namespace and name.
BEGIN {
  FS = OFS = "\t"
  printf "" >work("shields.down")
  printf "" >work("absent")
}

$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ {
  if ((row = live_row($6, $7, $8)) > 0) {
    print live_stub(row, "\"annotations\":{\"helm.sh/resource-policy\":\"keep\"}")
    print live_stub(row) >work("shields.down")
  } else print $6, $7, $8 >work("absent")
}
