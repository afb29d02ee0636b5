# Prints the objects of a table cut down to their identities, for `kubectl get -f`.
BEGIN { FS = "\t" }

{
  print "{\"apiVersion\":" json_string($4) ",\"kind\":" json_string($5) ",\"metadata\":{" \
    ($7 == "-" ? "" : "\"namespace\":" json_string($7) ",") "\"name\":" json_string($8) "}}"
}
