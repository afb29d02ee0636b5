# Reads a namespace's groups, Subscriptions and CSVs, and prints what needs the object of that `kind` and `name`. Says
# no unless the object is there and is ours: a CSV by its `uid`, a group by its annotation. Its apiVersion and UID are
# left in the file "users.object".

function is_user(object) {
  if (kind != "OperatorGroup")
    return among(name, field(object, "status.installedCSV") " " field(object, "status.currentCSV"))
  return field(object, "kind") != kind && !has_field(object, "metadata.labels.olm.copiedFrom")
}

function is_ours(object) {
  if (kind != "OperatorGroup") return uid_of(object) == uid
  return field(object, "metadata.annotations.cdktf-kube-install/created-by") == plan("cluster.installation")
}

END {
  json_skip("spec conditions")
  count = read_objects(output_file(), objects)
  for (i = 1; i <= count; i++) {
    object = objects[i]
    if (field(object, "kind") == kind && name_of(object) == name "") {
      ours = is_ours(object)
      print field(object, "apiVersion"), uid_of(object) >work("users.object")
    } else if (is_user(object)) users = append(users, field(object, "kind") " " name_of(object))
  }
  printf "%s", shorten(users, 300)
  exit ours ? 0 : 3
}
