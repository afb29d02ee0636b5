# Reads the inventory. Prints the volume claims in the file "out" that neither this installation nor one of its
# StatefulSets or Helm releases made.

function is_ours(claim,    name, n) {
  if ((uid_of(claim) in CREATED) || has_field(claim, "metadata.deletionTimestamp")) return 1
  name = name_of(claim)
  if (field(claim, "metadata.labels.app.kubernetes.io/instance") in RELEASE) return 1
  if (release != "" && among(release, field(claim, "metadata.labels.app.kubernetes.io/instance") " " \
    field(claim, "metadata.annotations.meta.helm.sh/release-name"))) return 1
  if (!sub(/-[0-9]+$/, "", name)) return 0
  for (n in STATEFUL_SET) if (substr(name, length(name) - length(n)) == "-" n) return 1
  return 0
}

BEGIN { FS = "\t" }
$1 == "record" { in_ours = $4 == plan("cluster.installation") }

$1 == "created" && in_ours && $4 == doomed "" {
  CREATED[$2] = 1
  if ($3 == "StatefulSet.apps") STATEFUL_SET[$5] = 1
  if ($3 == "@helm") RELEASE[$5] = 1
}

END {
  JSON_UNWRAP = 1
  while ((getline line <work("out")) > 0) json_feed(line)
  for (i = 1; i <= JSON_COUNT; i++)
    if (uid_of(JSON_VALUE[i]) != "" && !is_ours(JSON_VALUE[i])) held = append(held, name_of(JSON_VALUE[i]))
  if (held != "") print shorten(held, 200)
}
