# Reads the API server's lists of resources, then a table as delete.sh takes it. Prints each object's path, UID and
# propagation policy. An object of a kind that is not served is gone.

function resource_of(api_version, type,    kind) {
  kind = kind_in(type)
  if (!is_built_in(type)) return RESOURCE[api_version, kind]
  kind = tolower(kind)
  if (kind == "endpoints") return kind
  return sub(/y$/, "ies", kind) ? kind : kind (kind ~ /s$/ ? "es" : "s")
}

function url_encode(text,    i, character, encoded) {
  if (text ~ /^[A-Za-z0-9.:_-]+$/) return text
  for (i = 1; i <= length(text); i++) {
    character = substr(text, i, 1)
    encoded = encoded (character ~ /[A-Za-z0-9]/ ? character : sprintf("%%%02X", byte_value(character)))
  }
  return encoded
}

BEGIN { FS = OFS = "\t" }

FILENAME ~ /\/resources$/ {
  json_feed($0)
  for (; parsed < json_count(); parsed++) {
    list = json_value(parsed + 1)
    for (i = 0; i < size_of(list, "resources"); i++) {
      name = field(list, "resources." i ".name")
      if (!index(name, "/")) RESOURCE[field(list, "groupVersion"), field(list, "resources." i ".kind")] = name
    }
  }
  next
}

# A workload is gone when its pods are. Other kinds are spared this: the collector learns of a new CRD only slowly.
(resource = resource_of($4, $6)) != "" {
  print (index($4, "/") ? "/apis/" : "/api/") $4 ($7 == "-" ? "" : "/namespaces/" $7) "/" resource "/" url_encode($8),
    $3, \
    (is_workload($6) ? "Foreground" : "Background")
}
