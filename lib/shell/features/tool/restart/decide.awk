# Reads the step's entries. For each of its workloads in the file "out" whose digests are not those in the file
# "digests", prints: the object, its patch, and, if that rolls its pods, a line that says why. Fails if the step has no
# workload.

function read_workloads(file, workloads,    objects, i) {
  for (i = read_objects(file, objects); i > 0; i--) workloads[uid_of(objects[i])] = objects[i]
}

function is_ours(workload) {
  return (type_of(workload), place, name_of(workload)) in CLAIMED || \
    ("@helm", field(workload, "metadata.annotations.meta.helm.sh/release-namespace"),
    field(workload, "metadata.annotations.meta.helm.sh/release-name")) in CLAIMED
}

# Whether its pods mount "Kind/name", or take variables from it.
function uses(workload, watched,    parts, pattern, count, paths, values, i) {
  split(watched, parts, "/")
  pattern = parts[1] == "Secret" ? "\\.(secretName|secret(Ref|KeyRef)?\\.name)$" : "\\.configMap(Ref|KeyRef)?\\.name$"
  count = leaves(workload, "spec.template.spec", paths, values)
  for (i = 1; i <= count; i++) if (values[i] == parts[2] "" && paths[i] ~ pattern) return 1
  return 0
}

function decide(uid,    workload, noted, i, digests, changed, patch) {
  workload = OURS[uid]
  noted = field(workload, "metadata.annotations." NOTE)
  for (i = 1; i <= WATCHED_COUNT; i++) {
    # What no pod refers to is read through the API, by who knows which.
    if (IS_USED[i] && !uses(workload, WATCHED[i])) continue
    digests = append(digests, DIGEST[i], " ")
    if (index(" " noted, " " WATCHED[i] "=") && !among(DIGEST[i], noted))
      changed = append(changed, swap(WATCHED[i], "/", " "))
  }
  if (digests == noted) return
  if (!(uid in BEFORE) || subtree(BEFORE[uid], "spec.template") != subtree(workload, "spec.template")) changed = ""
  patch = "{\"metadata\":{\"annotations\":{\"" NOTE "\":" json_string(digests) "}}"
  if (changed != "")
    patch = patch ",\"spec\":{\"template\":{\"metadata\":{\"annotations\":{\"cdktf-kube-install/restarted\":\"" now \
      "\"}}}}"
  print type_of(workload) "/" name_of(workload) "\t" patch "}\t" \
    (changed == "" ? "" : "restarting " describe_key(type_of(workload), place, name_of(workload)) ": " changed \
    " changed")
}

BEGIN {
  FS = "\t"
  NOTE = "cdktf-kube-install/started-with"
  json_skip("status")
}

$7 == "claimed" { CLAIMED[$3, $4, $5] = 1 }

END {
  read_workloads(work("workloads." place), BEFORE)
  read_workloads(output_file(), AFTER)
  for (uid in AFTER) if (is_ours(AFTER[uid])) OURS[uid] = AFTER[uid]
  while ((getline line <work("digests")) > 0) {
    DIGEST[++WATCHED_COUNT] = line
    WATCHED[WATCHED_COUNT] = substr(line, 1, index(line, "=") - 1)
    for (uid in OURS) IS_USED[WATCHED_COUNT] += uses(OURS[uid], WATCHED[WATCHED_COUNT])
  }
  for (uid in OURS) {
    decide(uid)
    found = 1
  }
  exit found ? 0 : 3
}
