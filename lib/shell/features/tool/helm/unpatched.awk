# Reads rows of what was there before Helm ran, perhaps the table of the objects that it knew rightly, and the listing
# of the new revision, whose namespace is `place`. Prints the line, namespace and name of each other custom resource or
# CRD.
BEGIN { FS = OFS = "\t" }
FILENAME ~ /\.rows$/ && $1 == "object" { read_object_row() }
FILENAME ~ /\.table$/ { KNOWN[$6, $7, $8] = 1 }

FILENAME ~ /\.listing$/ {
  type = make_type($1, $2)
  namespace = scope_of_kind(type) == "cluster" ? "-" : $3 == "" ? place : $3
  if ((is_crd(type) || !is_built_in(type)) && live_row(type, namespace, $4) && !((type, namespace, $4) in KNOWN))
    print FNR, namespace, kind_in(type) "." substr($1, index($1, "/") + 1) "." group_in(type) "/" $4
}
