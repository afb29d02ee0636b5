# Reads the inventory into RECORD_* and ENTRY_*, says what its entries prove, and writes records.

function is_known_format(format) { return format == "1" || format == "2" }

# Reads the current line, a "record" row or one of its entries. The parts of a record are records too, with one head.
function read_inventory_line(    r) {
  if (is_entry_line()) ENTRY_RECORD[read_entry()] = RECORD_COUNT
  if ($1 != "record") return
  r = ++RECORD_COUNT
  RECORD_NAMESPACE[r] = $2
  RECORD_NAME[r] = $3
  RECORD_INSTALLATION[r] = $4
  RECORD_STEP[r] = $6
  RECORD_CLUSTER[r] = $7
  RECORD_RUN[r] = $8
  RECORD_LABEL[r] = $9
  RECORD_CONTENT[r] = $10
  RECORD_PARTS[r] = $11
  RECORD_IS_OURS[r] = $4 "" == plan("cluster.installation")
  if (RECORD_IS_OURS[r] && !is_known_format($5)) UNKNOWN_FORMAT = 1
  if ($3 == "kube-install-" $4 "-" $6) HEAD[$2, $4, $6] = r
}

function head_of(r) {
  return (RECORD_NAMESPACE[r], RECORD_INSTALLATION[r], RECORD_STEP[r]) in HEAD ? \
    HEAD[RECORD_NAMESPACE[r], RECORD_INSTALLATION[r], RECORD_STEP[r]] : r
}

# The step's own entries are read with no record.
function is_our_entry(e) { return !ENTRY_RECORD[e] || RECORD_IS_OURS[ENTRY_RECORD[e]] }

function describe_entry(e) { return describe_key(ENTRY_TYPE[e], ENTRY_NAMESPACE[e], ENTRY_NAME[e]) }

# Reads the table of steps, the file $KUBE_INSTALL_TABLE, into STEP_*.
function load_steps(    line, cells) {
  while ((getline line <ENVIRON["KUBE_INSTALL_TABLE"]) > 0) {
    split(line, cells, "\t")
    STEP_CLUSTER[cells[1]] = cells[2]
    STEP_ROLE[cells[1]] = cells[3]
    STEP_NAME[cells[1]] = cells[4]
    STEP_CONTENT[cells[1]] = cells[5]
  }
}

function role_of(step) { return step in STEP_ROLE ? STEP_ROLE[step] : "" }

# Fills found[] with the entries for a release, and returns their count.
function entries_for_release(release, found,    parts) {
  return split(release, parts, "/") == 2 ? entries_for("@helm", parts[1], parts[2], found) : 0
}

# The entry by which another installation declares that thing, or 0.
function rival_for(type, namespace, name,    count, same, i) {
  count = entries_for(type, namespace, name, same)
  for (i = 1; i <= count; i++) if (!is_our_entry(same[i]) && ENTRY_STATE[same[i]] == "declared") return same[i]
  return 0
}

function describe_rival(e) {
  return RECORD_LABEL[ENTRY_RECORD[e]] " of installation " RECORD_INSTALLATION[ENTRY_RECORD[e]]
}

function notice(text) { print text >work("notices") }

# Prints the code, the stage, the cause and the help of a refusal, for refuse_as_told, and says no.
function refuse(code, title, cause, help) {
  print code " " title "\n" cause "\n" help >work("refusal")
  exit 3
}

function refuse_rival(e) {
  refuse("KI215", "taking over " describe_entry(e), describe_rival(e) " still declares it",
    "in that stack set removalPolicy RETAIN, " \
    "apply, drop the construct and apply again; if it is this stack with its state lost, set installationId on the " \
    "Cluster")
}

# What proves that a live object is the one that an entry is about: its UID; the mark of the entry's release; or, if the
# run that created it ended before it had the UID, our field manager.
function proofs_of(e) {
  if (ENTRY_RELEASE[e] == "-") return ENTRY_UID[e]
  return append(ENTRY_UID[e] == "-" ? "" : ENTRY_UID[e], ENTRY_RELEASE[e], " ")
}

function is_proven(row, proofs) {
  if (among(LIVE_UID[row], proofs) || (LIVE_RELEASE[row] != "-" && among(LIVE_RELEASE[row], proofs))) return 1
  return among("-", proofs) && has_manager(row, our_manager())
}

# A record as one line of JSON.
function record_json(namespace, name, step, label, cluster, run, content, parts, entries) {
  return "{\"apiVersion\":\"v1\",\"kind\":\"ConfigMap\",\"metadata\":{\"namespace\":" json_string(namespace) \
    ",\"name\":" json_string(name) ",\"labels\":{\"cdktf-kube-install/installation\":" \
    json_string(plan("cluster.installation")) "}},\"data\":{\"format\":\"2\",\"step\":" json_string(step) ",\"name\":" \
    json_string(label) ",\"cluster\":" json_string(cluster) ",\"run\":" json_string(run) ",\"content\":" \
    json_string(content) ",\"parts\":" json_string(parts == "-" ? 1 : parts) ",\"entries\":\"" entries "\"}}"
}

# An entry as part of the "entries" of record_json.
function entry_json(n,    json) {
  json = swap(swap(entry_line(n), "\\", "\\\\"), "\"", "\\\"")
  return replace_byte(json, "\t", "\\t") "\\n"
}
