# Prints the objects of a table cut down to their identities, for `kubectl get -f`, and then `parts` parts of the
# inventory's record named `record` in `place`.

function stub(api_version, kind, namespace, name) {
  print "{\"apiVersion\":" json_string(api_version) ",\"kind\":" json_string(kind) ",\"metadata\":{" \
    (namespace == "-" ? "" : "\"namespace\":" json_string(namespace) ",") "\"name\":" json_string(name) "}}"
}

BEGIN { FS = "\t" }
{ stub($4, $5, $7, $8) }
END { for (i = 1; i <= parts + 0; i++) stub("v1", "ConfigMap", place, record (i > 1 ? "-" i : "")) }
