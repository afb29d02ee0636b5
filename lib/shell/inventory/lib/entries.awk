# Lines of the inventory, whose format docs/lifecycle.md gives.
#
# Offers: is_entry_line policy_of status_target

# Whether two namespaces can be the same object's. Until the server has answered, an unknown kind's scope is a guess.
function same_scope(one, other) { return one == other "" || one == "-" || other == "-" }

function our_manager() { return "kube-install-" plan("cluster.installation") }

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

# The policy that objectOptions give the object on a line of a table (inventory/apply.sh), or else its chart; or "-".
function policy_of(options, mode) { return field_or(options, "removalPolicy", mode ~ /-keep/ ? "retain" : "-") }

# What the command line's `status` judges an object by. One whose gate is off need only exist.
function status_target(origin, type, namespace, name) {
  return pair("rule", field(options_for(type, namespace, name), "gate") == "false" ? "exists" : "rollout") \
    pair("type", type) pair("namespace", namespace) pair("name", name) pair("origin", origin)
}
