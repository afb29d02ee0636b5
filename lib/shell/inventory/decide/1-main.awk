# The one decision on what may be deleted. Reads the inventory, then what removal.sh has listed of releases, for a mode
# of removal.sh or "recreate". It makes no call to the cluster. Says no if it refuses to go on.
#   output=doomed    prints that table, and fills the files "notices", "moved" (fields.sh), "shed" (helm/removal.sh) and
#                    "unlisted", the releases that it must have listed before its answer holds
#   output=listed    prints the records that have gained entries from those lists
#   output=records   after the deleting, prints the records to write, and lists in "records.empty" those to delete

function tell(text) { if (output == "doomed") notice(text) }

function print_doomed(    n, occupant, dooms_namespace) {
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if ((n in HEIR_OF) && FATE[n] == "forget" && ENTRY_TYPE[n] !~ /^@/) print_move(n)
    if (!(n in DOOMED_PROOFS)) continue
    if (ENTRY_TYPE[n] == "Namespace" && (occupant = occupant_of(ENTRY_NAME[n])) != "") {
      tell("warning: " describe_entry(n) " stays: it holds " occupant)
      continue
    }
    if (ENTRY_TYPE[n] == "Namespace") dooms_namespace = 1
    if (ENTRY_TYPE[n] == "@helm") print_row(n, "@helm_hooks")
    print_row(n, ENTRY_TYPE[n])
  }
  for (n = 1; n <= ENTRY_COUNT; n++) if (ENTRY_TYPE[n] == "@helm") ask_for_list(n, dooms_namespace)
}

function print_row(n, type) {
  print tier_of(type), DOOMED_PROOFS[n], type, ENTRY_NAMESPACE[n], ENTRY_NAME[n], DOOMED_POLICY[n], ENTRY_DETAIL[n]
}

BEGIN { FS = OFS = "\t" }
FILENAME ~ /\/inventory$/ { read_inventory_line(); next }
$1 == "asked" { LISTED[$2] = 1 }
$1 == "foreign" { FOREIGN[$2] = 1 }
$1 == "listed" { mark_listed($2) }
$1 == "member" { add_member() }

END {
  if (output == "doomed") for (i = split("notices moved shed unlisted", files, " "); i > 0; i--)
    printf "" >work(files[i])
  if (UNKNOWN_FORMAT)
    refuse("KI217", "reading the inventory",
      "a later release of cdktf-kube-install wrote it, in a format that this one " \
    "does not know", "upgrade cdktf-kube-install")
  load_steps()
  for (i = split(plan(at ".runs"), runs, " "); i > 0; i--) CURRENT_RUN[runs[i]] = 1
  for (r = 1; r <= RECORD_COUNT; r++) {
    LIVE_RECORD[r] = is_live(r)
    own_records += RECORD_IS_OURS[r]
  }
  if (!own_records && mode != "sweep" && plan(at ".inventory") == "true")
    tell("WARNING: this cluster has no inventory of installation " plan("cluster.installation") \
      ", so NOTHING WAS REMOVED. " \
      "If the objects are still there, check the context, inventoryNamespace and installationId")
  if (mode == "cleanup") refuse_lone_cleanup()
  if (mode == "sweep" && (reason = why_sweep_is_blind()) != "") {
    tell("warning: nothing is swept, because " reason)
    exit
  }
  decide_all()
  if (output == "doomed" && mode == "sweep") warn_of_doubles()
  if (output == "doomed") print_doomed()
  else print_records()
}
