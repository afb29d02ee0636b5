# Reads a table, then its objects. Prints what they refer to and do not hold, as: type, namespace, the selector by which
# the cluster may have it, and the warning for when it does not.

function doubt(type, namespace, selector, text) {
  if (namespace != "-" && !DOUBTED[type, namespace, selector]++ && ++DOUBTS <= 8)
    print type "\t" namespace "\t" selector "\t" one_line(text)
}

# Texts of very different length are not worth the count.
function edit_distance(one, other,    i, j, cost, best) {
  if ((best = length(one) - length(other)) > 8 || best < -8) return best < 0 ? -best : best
  for (i = 0; i <= length(one); i++)
    for (j = 0; j <= length(other); j++) {
      if (!i || !j) best = i + j
      else {
        best = cost[i - 1, j - 1] + (substr(one, i, 1) != substr(other, j, 1))
        if (cost[i - 1, j] + 1 < best) best = cost[i - 1, j] + 1
        if (cost[i, j - 1] + 1 < best) best = cost[i, j - 1] + 1
      }
      cost[i, j] = best
    }
  return best
}

# How far a workload's pods are from what a Service selects, in letters. Sets NEAREST to its labels that come closest.
function distance(service, workload,    count, keys, values, labels, names, texts, i, j, best, own, total, label) {
  count = leaves(FLAT[service], "spec.selector.", keys, values)
  labels = leaves(FLAT[workload], POD_LABELS[workload], names, texts)
  NEAREST = ""
  for (i = 1; i <= count; i++) {
    best = 1000
    for (j = 1; j <= labels; j++) {
      own = names[j] == keys[i] && texts[j] "" == values[i] "" ? 0 : \
        edit_distance(keys[i] "=" values[i], names[j] "=" texts[j])
      if (own >= best) continue
      best = own
      label = j
    }
    total += best
    NEAREST = append(NEAREST, names[label] "=" texts[label], ",")
  }
  return total
}

function selects(service, workload,    count, keys, values, i) {
  count = leaves(FLAT[service], "spec.selector.", keys, values)
  for (i = 1; i <= count; i++) if (raw_field(FLAT[workload], POD_LABELS[workload] keys[i]) != values[i]) return 0
  return NAMESPACE[service] == NAMESPACE[workload]
}

# A Service for pods that something else makes is far from every workload here, or is beside one that has its own.
function check_service(service,    workload, best, own, nearest, labels, i, selector) {
  for (i = 1; i <= WORKLOADS; i++) {
    workload = WORKLOAD[i]
    if (NAMESPACE[workload] != NAMESPACE[service] || !index(FLAT[workload], "\036" POD_LABELS[workload])) continue
    own = distance(service, workload)
    if (own > 2 && (NAME[workload] != NAME[service] || (workload in IS_SERVED))) continue
    if (nearest && own >= best) continue
    best = own
    nearest = workload
    labels = NEAREST
  }
  if (!nearest) return
  selector = selector_at(FLAT[service], "spec.selector")
  doubt("pods", NAMESPACE[service], "--selector=" selector, name_row(service) " selects " selector \
    ", which no pod has; those of " name_row(nearest) " have " labels)
}

function check_binding(binding,    i, subject, namespace, name) {
  for (i = 0; i < size_of(FLAT[binding], "subjects"); i++) {
    subject = subtree(FLAT[binding], "subjects." i)
    namespace = field(subject, "namespace") == "" ? NAMESPACE[binding] : field(subject, "namespace")
    name = field(subject, "name")
    if (field(subject, "kind") != "ServiceAccount" || name == "default" || ((namespace, name) in ACCOUNT)) continue
    doubt("serviceaccounts", namespace, "--field-selector=metadata.name=" name, name_row(binding) \
      " grants its role to ServiceAccount " namespace "/" name ", which does not exist" \
      (name in ACCOUNT_IN ? "; the one of that name is in namespace " ACCOUNT_IN[name] : ""))
  }
}

function name_row(n) { return kind_in(TYPE[n]) " " NAME[n] }

BEGIN { FS = "\t" }

NR == FNR {
  TYPE[$1] = $6
  NAMESPACE[$1] = $7
  NAME[$1] = $8
  if ($6 == "ServiceAccount") ACCOUNT[ACCOUNT_IN[$8] = $7, $8] = 1
  if ($6 == "Service") SERVICE[++SERVICES] = $1
  if ($6 ~ /^(Cluster)?RoleBinding\.rbac\./) BINDING[++BINDINGS] = $1
  next
}

FNR == 1 {
  if (!SERVICES && !BINDINGS) exit
  json_skip("containers initContainers volumes")
}

!(FNR in TYPE) { next }

TYPE[FNR] == "Service" || TYPE[FNR] ~ /^(Cluster)?RoleBinding\.rbac\./ { FLAT[FNR] = json_parse($NF) }

SERVICES && is_workload(TYPE[FNR]) {
  FLAT[WORKLOAD[++WORKLOADS] = FNR] = json_parse($NF)
  POD_LABELS[FNR] = TYPE[FNR] == "Pod" ? "metadata.labels." : "spec.template.metadata.labels."
}

END {
  for (s = 1; s <= SERVICES; s++) {
    if (!has_subtree(FLAT[SERVICE[s]], "spec.selector")) continue
    IS_EMPTY[s] = 1
    for (w = 1; w <= WORKLOADS && IS_EMPTY[s]; w++)
      if (selects(SERVICE[s], WORKLOAD[w])) {
        IS_SERVED[WORKLOAD[w]] = 1
        IS_EMPTY[s] = 0
      }
  }
  for (s = 1; s <= SERVICES; s++) if (IS_EMPTY[s] && ++empty <= 20) check_service(SERVICE[s])
  for (b = 1; b <= BINDINGS; b++) check_binding(BINDING[b])
}
