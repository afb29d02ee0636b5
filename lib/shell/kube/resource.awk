# Reads the API server's list of a group's resources. Prints the plural of `kind`, "status" if that has a status
# subresource or else "none", and its scope: "namespace" or "cluster". Says no if it is not there.
{ json_feed($0) }

END {
  list = json_value(1)
  for (i = 0; i < size_of(list, "resources"); i++) {
    IS_SERVED[name = field(list, "resources." i ".name")] = 1
    if (field(list, "resources." i ".kind") != kind || index(name, "/")) continue
    resource = name
    scope = is_true(list, "resources." i ".namespaced") ? "namespace" : "cluster"
  }
  if (resource == "") exit 3
  print resource, ((resource "/status") in IS_SERVED ? "status" : "none"), scope
}
