# Reads the table of steps, the entries and the inventory. Prints a remedy if an object that this installation created
# holds the node port or the host that the refused object, in the file "request", asks for. The file "out" lists the
# objects of its kind.

function clashes(refused, other,    i) {
  if (index(ENVIRON["KUBE_INSTALL_REFUSAL"], "ingress " namespace_of(other) "/" name_of(other))) return 1
  for (i = 0; i < size_of(refused, "spec.ports"); i++) {
    if (!has_field(refused, "spec.ports." i ".nodePort")) continue
    if (element_with(other, "spec.ports", "nodePort", field(refused, "spec.ports." i ".nodePort")) != "") return 1
  }
  return 0
}

BEGIN { FS = "\t" }
FILENAME ~ /\.tsv$/ { IS_IN_CODE[$1] = 1 }
FILENAME ~ /\/entries$/ && $7 == "claimed" { DECLARER[$2] = plan("name") }

$1 == "record" {
  is_ours = $4 == plan("cluster.installation")
  declarer = !is_ours || ($6 != plan("key") && ($6 in IS_IN_CODE)) ? $9 : ""
}

$1 == "created" && is_ours && $6 != "retain" { CREATED[$2] = 1 }
is_entry_line() && $7 == "declared" && declarer != "" { DECLARER[$2] = declarer }

END {
  refused = json_parse(read_file(work("request")))
  count = read_objects(output_file(), others)
  for (i = 1; i <= count; i++) {
    other = others[i]
    if (!(uid_of(other) in CREATED) || !clashes(refused, other)) continue
    if (name_of(other) == name_of(refused) && namespace_of(other) == namespace_of(refused)) continue
    title = describe_key(type_of(other), namespace_of(other), name_of(other))
    if (uid_of(other) in DECLARER) print title ", which " DECLARER[uid_of(other)] " declares, holds it. Choose another"
    else print title ", which this stack created, holds it. If " \
      "the code no longer declares it, remove it and apply again: " command_in(namespace_of(other)) " delete " \
      tolower(type_of(other)) " " name_of(other)
    exit
  }
}
