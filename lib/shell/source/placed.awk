# Reads a listing. Prints the lines that need no namespace from us, and writes the JSON of the others to "unplaced".
# Without a default namespace it fails on an object that would land wherever the runner's kubeconfig points.

function is_namespaced(type) {
  return is_workload(type) || among(kind_in(type), "ConfigMap Secret Service ServiceAccount PersistentVolumeClaim Role RoleBinding Ingress") && is_built_in(type)
}

BEGIN { FS = "\t" }

$3 == "" && fallback == "" && is_namespaced(make_type($1, $2)) {
  print $2 " " $4 " has no namespace" >work("err")
  exit 3
}

{
  type = make_type($1, $2)
  if ($3 != "" || fallback == "" || has_no_namespace(type)) print
  else print $6 >work("unplaced")
}
