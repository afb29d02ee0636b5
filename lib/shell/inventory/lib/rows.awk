# Live objects, from the rows of kube/objects.tmpl. A release is written NAMESPACE/NAME, and "-" stands for nothing.
#
# Offers: read_object_row live_row live_stub live_uid live_release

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
  LIVE_MANAGERS[n] = $9
  LIVE_HINT[n] = $10
  LIVE_RELEASE[n] = $11
  # A letter for each manager: Apply, Update, or a write to a Subresource.
  LIVE_OPERATIONS[n] = $12
  LIVE_VERSION[n] = $13
  LIVE_CLAIM_TEMPLATES[n] = $14
  # A Secret's keys: "has:KEY", "owned:KEY" if a manager set it as data, and "text:MANAGER:KEY" as stringData.
  LIVE_KEYS[n] = $15
  LIVE_AT[LIVE_TYPE[n], $4, $5] = LIVE_NAMED[LIVE_TYPE[n], $5] = n
}

function has_manager(row, manager) { return index("," LIVE_MANAGERS[row], "," manager ",") > 0 }

# The row of that object, or 0.
function live_row(type, namespace, name) {
  if ((type, namespace, name) in LIVE_AT) return LIVE_AT[type, namespace, name]
  if ((type, "-", name) in LIVE_AT) return LIVE_AT[type, "-", name]
  return namespace == "-" && ((type, name) in LIVE_NAMED) ? LIVE_NAMED[type, name] : 0
}

# A live object cut down to its identity, as JSON, with further members. An apply of it fails on any other UID.
function live_stub(row, metadata, members) {
  return "{\"apiVersion\":" json_string(LIVE_API_VERSION[row]) ",\"kind\":" json_string(kind_in(LIVE_TYPE[row])) \
    ",\"metadata\":{" (LIVE_NAMESPACE[row] == "-" ? "" : "\"namespace\":" json_string(LIVE_NAMESPACE[row]) ",") \
    append("\"name\":" json_string(LIVE_NAME[row]) ",\"uid\":" json_string(LIVE_UID[row]), metadata, ",") "}" \
    (members == "" ? "" : "," members) "}"
}

function live_uid(row) { return LIVE_UID[row] }
function live_release(row) { return LIVE_RELEASE[row] }
