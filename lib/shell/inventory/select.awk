# Reads a table, then a file of objects, and prints those that the table lists, in its order.

# A placeholder for what a controller fills in would conflict with that controller at the next apply.
function without_placeholders(line, type) {
  if (type == "ClusterRole.rbac.authorization.k8s.io" && index(line, "\"aggregationRule\":{"))
    return without_member(without_member(line, "\"rules\":[]"), "\"rules\":null")
  if (type !~ /^([A-Za-z]+WebhookConfiguration\.admissionregistration|APIService\.|CustomResourceDefinition\.)/)
    return line
  return without_member(without_member(line, "\"caBundle\":\"\""), "\"caBundle\":\"Cg==\"")
}

function without_member(line, member) { return swap(swap(line, member ",", ""), "," member, "") }

BEGIN { FS = "\t" }

NR == FNR {
  TYPE[ORDER[++count] = $1] = $6
  next
}

FNR in TYPE { LINE[FNR] = without_placeholders($0, TYPE[FNR]) }

END { for (i = 1; i <= count; i++) print LINE[ORDER[i]] }
