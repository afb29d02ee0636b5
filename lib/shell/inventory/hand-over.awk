# Reads rows of live objects, then the table of those that have moved (fields.sh). Lists the patches that retire their
# former managers, and in "pruned.helm" and "pruned.kube" the stubs that then remove what only those had set.

# An Update owns only what it changed, so the former manager's fields may be the heir's too.
function applies_on_server(row, manager,    count, managers, i) {
  count = split(LIVE_MANAGERS[row], managers, ",")
  for (i = 1; i < count; i++) if (managers[i] == manager && substr(LIVE_OPERATIONS[row], i, 1) == "A") return 1
  return 0
}

BEGIN {
  FS = "\t"
  printf "" >work("pruned.helm")
  printf "" >work("pruned.kube")
  printf "" >work("patches")
  close(work("patches"))
}

$1 == "object" { read_object_row() }

$1 ~ /^[0-9]+$/ && (row = live_row($3, $4, $5)) && LIVE_UID[row] == $2 {
  prunes = has_manager(row, $6) && is_prunable($3) && applies_on_server(row, $7)
  retire_manager(row, $6, $7, prunes ? $6 : "")
  if (prunes) print live_stub(row) >work($6 == "helm" ? "pruned.helm" : "pruned.kube")
  if (prunes && is_workload($3) && $8 == "gated")
    print pair("rule", "rollout") pair("type", $3) pair("namespace", $4) pair("name", $5) >>work("targets")
}
