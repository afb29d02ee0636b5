# Reads a ServiceAccount and prints the patch that adds or removes one pull secret. Fails if there is nothing to do.
{ json_feed($0) }

END {
  account = json_value(1)
  for (i = 0; i < size_of(account, "imagePullSecrets"); i++) {
    name = field(account, "imagePullSecrets." i ".name")
    if (name == secret "") is_linked = 1
    else names = append(names, "{\"name\":" json_string(name) "}", ",")
  }
  if (change == "add" ? is_linked : !is_linked) exit 3
  if (change == "add") names = append(names, "{\"name\":" json_string(secret) "}", ",")
  print "{\"metadata\":{\"resourceVersion\":" json_string(field(account, "metadata.resourceVersion")) \
    "},\"imagePullSecrets\":[" names "]}"
}
