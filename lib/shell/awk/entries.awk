# Rows of kube/objects.tmpl, and lines of the inventory, whose format docs/lifecycle.md gives. "-" stands for empty.

function or_dash(text) { return text == "" ? "-" : text }

# Whether two namespaces can be the same object's. Until the server has answered, an unknown kind's scope is a guess.
function same_scope(one, other) { return one == other || one == "-" || other == "-" }

# Reads the current line as an "object" row into LIVE_*.
function read_object_row(    n) {
  n = ++LIVE_COUNT
  LIVE_TYPE[n] = make_type($2, $3)
  LIVE_API_VERSION[n] = $2
  LIVE_NAMESPACE[n] = $4
  LIVE_NAME[n] = $5
  LIVE_UID[n] = $6
  LIVE_GENERATION[n] = $7
  LIVE_DELETING[n] = $8 != "-"
  LIVE_IS_MANAGED[n] = index("," $9, ",kube-install-" plan("cluster.installation") ",") > 0
  LIVE_HINT[n] = $10
  LIVE_AT[LIVE_TYPE[n], $4, $5] = LIVE_NAMED[LIVE_TYPE[n], $5] = n
}

# The row of that object, or 0.
function live_row(type, namespace, name) {
  if ((type, namespace, name) in LIVE_AT) return LIVE_AT[type, namespace, name]
  if ((type, "-", name) in LIVE_AT) return LIVE_AT[type, "-", name]
  return namespace == "-" && ((type, name) in LIVE_NAMED) ? LIVE_NAMED[type, name] : 0
}

function is_entry_line() { return $1 == "created" || $1 == "adopted" || $1 == "wanted" }

# Reads the current line as an entry into ENTRY_*, and returns its number.
function read_entry(    n) {
  n = ++ENTRY_COUNT
  ENTRY_ORIGIN[n] = $1
  ENTRY_UID[n] = $2
  ENTRY_TYPE[n] = $3
  ENTRY_NAMESPACE[n] = $4
  ENTRY_NAME[n] = $5
  ENTRY_POLICY[n] = $6
  ENTRY_STATE[n] = $7
  ENTRY_DETAIL[n] = $8
  ENTRIES_NAMED[$3, $5] = ENTRIES_NAMED[$3, $5] " " n
  return n
}

# Fills found[] with the numbers of the entries for that object, and returns their count.
function entries_for(type, namespace, name, found,    count, named, i, total) {
  count = split(ENTRIES_NAMED[type, name], named, " ")
  for (i = 1; i <= count; i++) if (same_scope(ENTRY_NAMESPACE[named[i]], namespace)) found[++total] = named[i] + 0
  return total + 0
}

function entry_line(n) {
  return ENTRY_ORIGIN[n] "\t" ENTRY_UID[n] "\t" ENTRY_TYPE[n] "\t" ENTRY_NAMESPACE[n] "\t" ENTRY_NAME[n] "\t" \
    ENTRY_POLICY[n] "\t" ENTRY_STATE[n] "\t" ENTRY_DETAIL[n]
}

function own_record_name() { return "kube-install-" plan("cluster.installation") "-" plan("key") }

# A record as one line of JSON.
function record_json(namespace, name, step, label, cluster, run, entries) {
  return "{\"apiVersion\":\"v1\",\"kind\":\"ConfigMap\",\"metadata\":{\"namespace\":" json_string(namespace) \
    ",\"name\":" json_string(name) ",\"labels\":{\"cdktf-kube-install/installation\":" \
    json_string(plan("cluster.installation")) "}},\"data\":{\"format\":\"1\",\"step\":" json_string(step) ",\"name\":" \
    json_string(label) ",\"cluster\":" json_string(cluster) ",\"run\":" json_string(run) ",\"entries\":\"" entries "\"}}"
}

# An entry as part of the "entries" of record_json.
function entry_json(n,    parts, count, i) {
  count = split(entry_line(n), parts, "\t")
  for (i = 1; i <= count; i++) parts[i] = substr(json_string(parts[i]), 2, length(json_string(parts[i])) - 2)
  return join(parts, count, "\\t") "\\n"
}
