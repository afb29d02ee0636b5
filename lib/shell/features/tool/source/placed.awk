# Reads a listing. Prints the lines that need no namespace from us, and writes the JSON of the others to "unplaced".
# Without a default namespace it fails on an object that would land wherever the runner's kubeconfig points.

BEGIN { FS = "\t" }

$3 == "" && fallback == "" && scope_of_kind(make_type($1, $2)) == "namespace" {
  print $2 " " $4 " has no namespace" >error_file()
  exit 3
}

{
  type = make_type($1, $2)
  if ($3 != "" || fallback == "" || scope_of_kind(type) == "cluster") print
  else print $6 >work("unplaced")
}
