# Turns the cluster's own reasons into verdicts, by the table reasons.tsv.

# Gives the verdict of the first row of that source that fits the text. `cause` is what the report says.
function judge_reason(source, text, cause, namespace,    row, arrived) {
  match_reason(source, text, row)
  if (row["verdict"] == "suspect" && (arrived = what_has_arrived(namespace, text)) != "")
    return pending(row["code"], arrived " is there now, and the cluster has yet to try again",
      "raise timeout: the pause between two tries grows to minutes")
  return give_verdict(row["verdict"], row["code"], row["verdict"] == "pending" ? "" : row["class"], cause, row["help"])
}

# An event or a condition outlives its cause until the next try. Names the object that it misses, if that exists by now.
function what_has_arrived(namespace, text,    types, count, i, type, kind, name, key, object) {
  count = split("Secret ConfigMap ServiceAccount StorageClass.storage.k8s.io RuntimeClass.node.k8s.io", types, " ")
  for (i = 1; i <= count && name == ""; i++) {
    kind = tolower(kind_in(type = types[i]))
    if (match(tolower(text), kind "[a-z0-9.]* \"[^\"]+\" not found")) name = quoted_in(substr(text, RSTART, RLENGTH))
  }
  if (match(text, /no PriorityClass with name [^ ]+/)) {
    type = "PriorityClass.scheduling.k8s.io"
    name = substr(text, RSTART + 27, RLENGTH - 27)
  } else if (match(text, /couldn't find key [^ ]+ in (Secret|ConfigMap) [^ ]+/)) {
    split(substr(text, RSTART, RLENGTH), types, /[ \/]/)
    key = types[4]
    type = types[6]
    name = types[8]
  }
  if (name == "") return ""
  object = peek(type, scope_of_kind(type) == "cluster" ? "" : namespace, name)
  if (object == "" || (key != "" && !has_field(object, "data." key) && !has_field(object, "binaryData." key))) return ""
  return (key == "" ? "" : "key " key " of ") kind_in(type) " " name
}

function quoted_in(text) { return match(text, /"[^"]+"/) ? substr(text, RSTART + 1, RLENGTH - 2) : "" }
