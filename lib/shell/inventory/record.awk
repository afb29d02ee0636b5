# Reads entries and prints this step's record, a line for each part: form "open" as they are, "closed" with those that
# this run did not claim marked as dropped. Leaves the number of parts in the file "parts.new".
#
# Entries keep their order, so one can move only to an earlier part, or to a new one. With the new parts first and the
# others in order, a run that ends between two of them loses none.

function print_part(part,    n, count, lines) {
  for (n = (part - 1) * PART_SIZE + 1; n <= part * PART_SIZE && n <= ENTRY_COUNT; n++) lines[++count] = entry_json(n)
  print record_json(plan("cluster.inventoryNamespace"), own_record_name(part), plan("key"), plan("name"),
    plan("cluster.key"), \
    plan("run"), form == "closed" ? content : "-", parts, join(lines, count + 0, ""))
}

BEGIN {
  FS = "\t"
  # With the longest names an entry takes 900 bytes, and a ConfigMap holds a megabyte.
  PART_SIZE = 1000
}

is_entry_line() { read_entry() }

END {
  for (n = 1; n <= ENTRY_COUNT; n++) {
    if (ENTRY_STATE[n] == "claimed") ENTRY_STATE[n] = "declared"
    else if (form == "closed" && ENTRY_STATE[n] == "declared") ENTRY_STATE[n] = "dropped"
  }
  stored = read_file(work("parts")) + 0
  if (stored < 1) stored = 1
  parts = int((ENTRY_COUNT + PART_SIZE - 1) / PART_SIZE)
  if (parts < stored) parts = stored
  for (part = stored + 1; part <= parts; part++) print_part(part)
  for (part = 1; part <= stored; part++) print_part(part)
  print parts >work("parts.new")
}
