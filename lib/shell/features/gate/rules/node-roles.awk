# The gate nodeRoles: each role has a Ready node. Distributions spell the control plane's label in three ways.

function has_role(node, role,    label) {
  label = "metadata.labels.node-role.kubernetes.io/"
  if (among(role, "controlplane control-plane master"))
    return has_label(node, label "controlplane") || has_label(node, label "control-plane") ||
      has_label(node, label "master")
  return has_label(node, label role)
}

function has_label(node, path) { return has_field(node, path) && raw_field(node, path) != "false" }

function judge_node_roles(    count, nodes, i, j, role, filled, lacking, sick) {
  count = list("Node", "", "", nodes)
  if (unread("Node", "", "*")) return
  for (i = 0; i < size_of(TARGET, "roles"); i++) {
    role = field(TARGET, "roles." i)
    filled = 0
    for (j = 1; j <= count; j++) {
      if (!has_role(nodes[j], role)) continue
      if (condition_is(nodes[j], "Ready", "True")) filled = 1
      else sick = append(sick, name_of(nodes[j]) " (" role ")")
    }
    if (!filled) lacking = append(lacking, role)
  }
  if (lacking == "") return ready("")
  pending("KI425", "missing roles: " lacking,
    "register a node for each role; if its machine is up, check that its start-up script ran")
  evidence(plural(count, "node") " registered" (sick == "" ? "" : "; not Ready: " sick))
  look("", "get nodes")
}

END { while (next_target("nodeRoles")) judge_node_roles() }
