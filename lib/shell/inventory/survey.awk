# Finds out whose each object is, before anything is written. Reads the step's entries, the inventory if `informed`,
# rows of live objects, and a table (inventory/apply.sh) of what a manifest, or the chart of `release`, is about to
# write. Prints a claim for each (merge.awk), and fills the files
#   surveyed   the table again, with "-force" where an object comes from another source of ours; "forced" says if any
#              does
#   patches    changes of field managers (lib/records.awk)
#   arriving   stubs of the objects that must be marked as the release's
#   stopped    stubs of the workloads that helm/leaving.sh has stopped
# Says no if it refuses, or if it is not informed and needs to be.

function is_own_record(e) { return !ENTRY_RECORD[e] }

# Whether the step's own entry tells all: the object is where this source left it.
function is_settled(row, takes,    count, same, i, e) {
  if (LIVE_RELEASE[row] != release || has_manager(row, our_manager()) != (release == "-")) return 0
  count = entries_for(LIVE_TYPE[row], LIVE_NAMESPACE[row], LIVE_NAME[row], same)
  for (i = 1; i <= count; i++) {
    e = same[i]
    if (!is_own_record(e) || ENTRY_RELEASE[e] != release || !among(ENTRY_STATE[e], "declared claimed")) continue
    if (is_proven(row, proofs_of(e)) && (ENTRY_ORIGIN[e] == "created" || (ENTRY_ORIGIN[e] == "adopted" && !takes)))
      return e
  }
  return 0
}

# "created" or "adopted" if this installation has the object on record, and else "". A UID outweighs other proofs.
function origin_on_record(row,    count, same, i, e, by_uid, otherwise) {
  count = entries_for(LIVE_TYPE[row], LIVE_NAMESPACE[row], LIVE_NAME[row], same)
  for (i = 1; i <= count; i++) {
    e = same[i]
    if (!is_our_entry(e) || ENTRY_ORIGIN[e] == "wanted" || ENTRY_STATE[e] == "removed") continue
    if (ENTRY_UID[e] == LIVE_UID[row] && by_uid != "created") by_uid = ENTRY_ORIGIN[e]
    if (is_proven(row, proofs_of(e)) && otherwise != "adopted") otherwise = ENTRY_ORIGIN[e]
  }
  if (by_uid otherwise != "") return by_uid != "" ? by_uid : otherwise
  if (LIVE_RELEASE[row] == release && release != "-") return is_stored(row) ? release_origin : ""
  e = our_release_entry(LIVE_RELEASE[row])
  return e && ENTRY_RELEASE[e] == "-" ? ENTRY_ORIGIN[e] : ""
}

function our_release_entry(name,    count, same, i, found) {
  count = entries_for_release(name, same)
  for (i = 1; i <= count; i++)
    if (is_our_entry(same[i]) && ENTRY_STATE[same[i]] != "removed" && (!found || ENTRY_STATE[same[i]] == "declared"))
      found = same[i]
  return found + 0
}

function is_stored(row) {
  if (!((LIVE_TYPE[row], LIVE_NAME[row]) in STORED_IN)) return 0
  return LIVE_NAMESPACE[row] == "-" || among(LIVE_NAMESPACE[row], STORED_IN[LIVE_TYPE[row], LIVE_NAME[row]])
}

# Whether an entry of ours puts the object in the release that its marks name.
function is_in_our_release(row,    count, same, i) {
  count = entries_for(LIVE_TYPE[row], LIVE_NAMESPACE[row], LIVE_NAME[row], same)
  for (i = 1; i <= count; i++) if (is_our_entry(same[i]) && ENTRY_RELEASE[same[i]] == LIVE_RELEASE[row]) return 1
  return our_release_entry(LIVE_RELEASE[row]) > 0
}

function may_be_declared(e) {
  if (is_own_record(e)) return ENTRY_STATE[e] == "claimed"
  return is_our_entry(e) && ENTRY_STATE[e] == "declared" && role_of(RECORD_STEP[ENTRY_RECORD[e]]) == "records"
}

# The entry by which another source of ours, a release or with "-" a manifest, may still declare the object; or 0. Its
# step may not have run yet, so it may be about to let go.
function holder_in(row, source,    count, same, i, e) {
  count = entries_for(LIVE_TYPE[row], LIVE_NAMESPACE[row], LIVE_NAME[row], same)
  for (i = 1; i <= count; i++)
    if (ENTRY_RELEASE[same[i]] == source && ENTRY_ORIGIN[same[i]] != "wanted" && may_be_declared(same[i]))
      return same[i]
  e = our_release_entry(source)
  return e && ENTRY_RELEASE[e] == "-" && may_be_declared(e) ? e : 0
}

# Whether that entry's step has run to its end as the code has it now.
function is_sure(e,    r) {
  if (!e || is_own_record(e)) return e > 0
  r = head_of(ENTRY_RECORD[e])
  return RECORD_CONTENT[r] != "-" && RECORD_CONTENT[r] "" == STEP_CONTENT[RECORD_STEP[r]]
}

# The object comes from a source whose field manager is `former`. Returns whether the apply needs force.
function take_fields(row, source, former,    holder) {
  holder = holder_in(row, source)
  if (holder) return !has_manager(row, MANAGER) && !is_sure(holder)
  retire_manager(row, former, MANAGER, !has_manager(row, MANAGER) && applies == "yes" &&
    is_prunable(LIVE_TYPE[row]) ? MANAGER : "")
  return 1
}

function check_arrival(row, origin, title,    holder) {
  if (LIVE_RELEASE[row] == release || (LIVE_RELEASE[row] == "-" && (origin != "" || is_stored(row)))) return
  if (origin == "" || !is_in_our_release(row))
    refuse("KI215", "checking " title, "the chart renders it, but it exists and " \
      (LIVE_RELEASE[row] == "-" ? "is not this stack's" : "belongs to Helm release " LIVE_RELEASE[row]) \
      "; nothing was written", \
      "leave it out of the chart or give it another name there, or set takeOwnership to make it this stack's")
  holder = holder_in(row, LIVE_RELEASE[row])
  if (is_sure(holder) && LIVE_TYPE[row] != "Namespace")
    refuse("KI215", "checking " title, "the chart renders it, and so does that of " RECORD_LABEL[ENTRY_RECORD[holder]] \
      "; nothing was written", \
      "leave it out of one of them, or give it another name there")
}

# Why a CRD of a chart's crds folder is not the chart's to upgrade, or "". Many charts bring a copy of another's CRDs.
function keeper_of_crd(row,    e) {
  if ((e = rival_for(LIVE_TYPE[row], LIVE_NAMESPACE[row], LIVE_NAME[row])) > 0 && ENTRY_ORIGIN[e] != "wanted")
    return describe_rival(e) " declares it"
  if ((e = holder_in(row, "-")) || (e = holder_in(row, LIVE_RELEASE[row])))
    return RECORD_LABEL[ENTRY_RECORD[e]] " declares it"
  if (origin_on_record(row) != "") return ""
  if (LIVE_RELEASE[row] != "-") return "it belongs to Helm release " LIVE_RELEASE[row]
  return ("," LIVE_MANAGERS[row]) ~ /,(helm,|terraform-provider-helm|kube-install-)/ ? "" : \
    "it was not installed by a chart"
}

function take_over(row, title,    e, parts) {
  e = rival_for(LIVE_TYPE[row], LIVE_NAMESPACE[row], LIVE_NAME[row])
  if (e) refuse_rival(e)
  if (split(LIVE_RELEASE[row], parts, "/") == 2 && LIVE_RELEASE[row] != release && !is_in_our_release(row)) {
    # A record in format 1 has the release, and not its objects.
    if ((e = rival_for("@helm", parts[1], parts[2])) && ENTRY_RELEASE[e] == "-") refuse_rival(e)
    notice("warning: " title " is taken from Helm release " LIVE_RELEASE[row] ", whose uninstall would still delete it")
  }
  if (++TAKEN <= 10) notice("taking over " title)
  retire_manager(row, "*", MANAGER, "")
}

# Returns the claim's "how". Sets FORCES.
function survey(row, mode, takes,    e, title, origin, keeper) {
  if (has_manager(row, our_manager() "-stop")) print live_stub(row) >work("stopped")
  if (has_manager(row, our_manager() "-strategy")) print live_stub(row) >>work("strategy.released")
  if ((e = is_settled(row, takes)) > 0) return ENTRY_ORIGIN[e]
  if (informed != "yes") exit 3
  title = describe_key(LIVE_TYPE[row], LIVE_NAMESPACE[row], LIVE_NAME[row])
  origin = origin_on_record(row)
  if (mode ~ /-crds/ && (!takes || origin == "created") && (keeper = keeper_of_crd(row)) != "") {
    notice("left " title " as it is: " keeper)
    return "wanted"
  }
  if (release != "-" && (!takes || origin == "created")) check_arrival(row, origin, title)
  if (takes && origin != "created") {
    take_over(row, title)
    origin = "created"
  } else if (release == "-" && LIVE_RELEASE[row] != "-" && is_in_our_release(row))
    FORCES = take_fields(row, LIVE_RELEASE[row], "helm")
  else if (release != "-" && has_manager(row, our_manager())) FORCES = take_fields(row, "-", our_manager())
  else if (takes && !has_manager(row, MANAGER) && LIVE_RELEASE[row] == "-") retire_manager(row, "*", MANAGER, "")
  if (release != "-" && (LIVE_RELEASE[row] != release || !is_stored(row))) {
    print live_stub(row) >work("arriving")
    # Helm 4 applies a release of Helm 3 on the client unless it forces, and then leaves such an object as it is.
    if (origin == "created" && (is_crd(LIVE_TYPE[row]) || !is_built_in(LIVE_TYPE[row]))) FORCES = 1
  }
  return origin == "" ? "adopted" : origin
}

BEGIN {
  FS = OFS = "\t"
  count = split("surveyed forced patches arriving stopped refusal notices", files, " ")
  for (i = 1; i <= count; i++) printf "" >work(files[i])
  close(work("patches"))
}

FILENAME ~ /\/entries$/ { read_entry() }

# The step's own record is read from its entries, which are newer.
FILENAME ~ /\/inventory$/ {
  if ($1 == "record")
    is_own = $4 "" == plan("cluster.installation") && $6 "" == plan("key") &&
      $2 "" == plan("cluster.inventoryNamespace")
  if (!is_own) read_inventory_line()
  next
}

FILENAME ~ /\/stored\.table$/ {
  STORED_IN[$6, $8] = STORED_IN[$6, $8] " " $7
  next
}

$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ {
  if (MANAGER == "") {
    MANAGER = release == "-" ? our_manager() : "helm"
    if (informed == "yes") load_steps()
  }
  row = live_row($6, $7, $8)
  namespace = row ? LIVE_NAMESPACE[row] : $7
  options = options_for($6, namespace, $8)
  FORCES = 0
  how = row ? survey(row, $3, field_or(options, "takeOwnership", plan("takeOwnership")) == "true") : "created"
  print how, (row && how != "wanted" ? LIVE_UID[row] : "-"), $6, namespace, $8, policy_of(options, $3), "-", release
  if (FORCES) print "yes" >work("forced")
  if (FORCES) $3 = $3 "-force"
  if (how != "wanted") print >work("surveyed")
}
