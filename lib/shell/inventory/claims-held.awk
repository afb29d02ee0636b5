# Reads the inventory. Prints the volume claims in the file "out", of the namespace `doomed`, that neither this
# installation nor one of its StatefulSets made. A set's claims are named TEMPLATE-SET-ORDINAL.

function note_set(name, templates,    count, each, i) {
  count = split(templates, each, ",")
  for (i = 1; i < count; i++) OUR_STEM[each[i] "-" name] = 1
}

function is_ours(claim,    name) {
  if (has_field(claim, "metadata.deletionTimestamp")) return 1
  if (uid_of(claim) in ADOPTED) return 0
  name = name_of(claim)
  return sub(/-[0-9]+$/, "", name) && (name in OUR_STEM)
}

BEGIN { FS = "\t" }
{ read_inventory_line() }

END {
  for (e = 1; e <= ENTRY_COUNT; e++) {
    if (ENTRY_ORIGIN[e] == "adopted") ADOPTED[ENTRY_UID[e]] = 1
    if (is_our_entry(e) && ENTRY_STATE[e] == "removed" && ENTRY_NAMESPACE[e] == doomed "")
      note_set(ENTRY_NAME[e], ENTRY_DETAIL[e])
  }
  while ((getline <work("removed")) > 0) if ($1 == "StatefulSet.apps" && $2 == doomed "") note_set($3, $4)
  count = read_objects(output_file(), claims)
  for (i = 1; i <= count; i++) if (!is_ours(claims[i])) held = append(held, name_of(claims[i]))
  if (held != "") print shorten(held, 200)
}
