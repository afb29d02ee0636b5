# Reads a listing and prints each object cut down to its identity and Helm's "keep", in the namespace `fallback` if it
# names none. With `objects`, it writes the whole objects to that file. The values of Secrets are noted, to keep them
# out of API errors.
BEGIN { FS = "\t" }

{
  namespace = scope_of_kind(make_type($1, $2)) == "cluster" ? "" : $3 != "" ? $3 : fallback
  print "{" (tolower(trim($5)) == "keep" ? "\"keep\":true," : "") "\"apiVersion\":" json_string($1) ",\"kind\":" \
    json_string($2) ",\"metadata\":{" \
    (namespace == "" ? "" : "\"namespace\":" json_string(namespace) ",") "\"name\":" json_string($4) "}}"
  if (objects != "") print $6 >work(objects)
  if ($1 == "v1" && $2 == "Secret") note_secret(json_parse($6))
}

function note_secret(secret,    count, paths, values, i) {
  count = leaves(secret, "", paths, values)
  for (i = 1; i <= count; i++) if (paths[i] ~ /^(data|stringData)\./)
    print json_requote(values[i]) >>document_file("secret-data")
}
