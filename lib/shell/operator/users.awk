# Reads a namespace's groups, Subscriptions and CSVs, and prints what needs the object of that `kind` and `name`. Says no
# unless the object is there and is ours: a CSV by its `uid`, a group by its annotation. Its apiVersion and UID are
# left in the file "users.object".

function is_user(object) {
  if (kind != "OperatorGroup") return among(name, field(object, "status.installedCSV") " " field(object, "status.currentCSV"))
  return field(object, "kind") != kind && !has_field(object, "metadata.labels.olm.copiedFrom")
}

function is_ours(object) {
  if (kind != "OperatorGroup") return uid_of(object) == uid
  return field(object, "metadata.annotations.cdktf-kube-install/created-by") == plan("cluster.installation")
}

BEGIN { JSON_UNWRAP = JSON_SKIP["spec"] = JSON_SKIP["conditions"] = 1 }
{ json_feed($0) }

END {
  for (i = 1; i <= JSON_COUNT; i++) {
    if (name_of(JSON_VALUE[i]) == "") continue
    if (field(JSON_VALUE[i], "kind") == kind && name_of(JSON_VALUE[i]) == name "") {
      ours = is_ours(JSON_VALUE[i])
      print field(JSON_VALUE[i], "apiVersion"), uid_of(JSON_VALUE[i]) >work("users.object")
    } else if (is_user(JSON_VALUE[i])) users = append(users, field(JSON_VALUE[i], "kind") " " name_of(JSON_VALUE[i]))
  }
  printf "%s", shorten(users, 300)
  exit ours ? 0 : 3
}
