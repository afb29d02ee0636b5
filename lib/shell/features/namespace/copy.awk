# Reads ConfigMaps or Secrets as JSON and prints a copy of each for another namespace, without what the server or the
# original's manager put there. Fails if there is none.

# Such marks would make Helm, Argo CD or kubectl take the copy for theirs, and prune it.
function is_managers_mark(key) {
  return key ~ /^(kubectl\.kubernetes\.io|meta\.helm\.sh|argocd\.argoproj\.io|cdktf-kube-install)\// ||
    key == "app.kubernetes.io/managed-by"
}

function members(object, path,    count, keys, values, i, kept, found) {
  count = leaves(object, path ".", keys, values)
  for (i = 1; i <= count; i++) {
    if (is_managers_mark(keys[i])) continue
    kept[++found] = json_requote(keys[i]) ":" json_requote(values[i])
    if (path == "data" && field(object, "kind") == "Secret")
      print json_requote(values[i]) >>document_file("secret-data")
  }
  return "{" join(kept, found + 0, ",") "}"
}

function copy_of(object,    name, is_secret) {
  name = plan(at ".newName") != "" ? plan(at ".newName") : name_of(object)
  is_secret = field(object, "kind") == "Secret"
  return "{\"apiVersion\":\"v1\",\"kind\":" json_string(field(object, "kind")) ",\"metadata\":{\"name\":" \
    json_string(name) \
    ",\"namespace\":" json_string(destination) ",\"labels\":" members(object, "metadata.labels") ",\"annotations\":" \
    members(object, "metadata.annotations") "},\"data\":" members(object, "data") \
    (is_secret ? ",\"type\":" json_string(field(object, "type")) : ",\"binaryData\":" members(object, "binaryData")) \
    (is_true(object, "immutable") ? ",\"immutable\":true" : "") "}"
}

END {
  # A Secret that is both copied and a pull secret, or that two selectors match, is one copy.
  while ((getline line <work("copies")) > 0) COPIED[line] = 1
  count = read_objects(output_file(), originals)
  for (i = 1; i <= count; i++) if (!((line = copy_of(originals[i])) in COPIED)) print line
  exit count ? 0 : 3
}
