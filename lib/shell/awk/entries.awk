# Rows of kube/objects.tmpl, and lines of the inventory, whose format docs/lifecycle.md gives. "-" stands for empty.
# A release is written NAMESPACE/NAME.

function or_dash(text) { return text == "" ? "-" : text }

# Whether two namespaces can be the same object's. Until the server has answered, an unknown kind's scope is a guess.
function same_scope(one, other) { return one == other "" || one == "-" || other == "-" }

function our_manager() { return "kube-install-" plan("cluster.installation") }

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

function is_entry_line() { return $1 == "created" || $1 == "adopted" || $1 == "wanted" }

# Reads the current line as an entry into ENTRY_*, as a new one unless n is given, and returns its number.
function read_entry(n) {
  if (!n) {
    n = ++ENTRY_COUNT
    ENTRIES_NAMED[$3, $5] = ENTRIES_NAMED[$3, $5] " " n
  }
  ENTRY_ORIGIN[n] = $1
  ENTRY_UID[n] = $2
  ENTRY_TYPE[n] = $3
  ENTRY_NAMESPACE[n] = $4
  ENTRY_NAME[n] = $5
  ENTRY_POLICY[n] = $6
  ENTRY_STATE[n] = $7
  ENTRY_DETAIL[n] = $8
  ENTRY_RELEASE[n] = or_dash($9)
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
    ENTRY_POLICY[n] "\t" ENTRY_STATE[n] "\t" ENTRY_DETAIL[n] "\t" ENTRY_RELEASE[n]
}

function own_record_name(part) { return our_manager() "-" plan("key") (part > 1 ? "-" part : "") }

# The policy that objectOptions give the object on a line of a table (kube/apply.sh), or else its chart; or "-".
function policy_of(options, mode) { return field_or(options, "removalPolicy", mode ~ /-keep/ ? "retain" : "-") }
