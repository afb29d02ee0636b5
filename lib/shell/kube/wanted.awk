# Turns JSON lines of objects into the table that apply.sh works from, in the order of applying. `modes` is added to
# each one's mode. On a bad object the last line is the cause.

function refuse(cause) {
  print cause
  refused = 1
  exit 3
}

BEGIN { json_skip("spec data") }

{
  object = json_parse($0)
  type = type_of(object)
  name = name_of(object)
  namespace = or_dash(namespace_of(object))
  if (field(object, "apiVersion") == "" || field(object, "kind") == "" || name == "")
    refuse("object " NR " has no apiVersion, kind or metadata.name")
  if ((type name namespace) ~ /[\001-\037\/]/)
    refuse(one_line(describe_key(type, namespace, name)) " is not a valid name")
  if (SEEN[type, namespace, name]++) {
    # Helm passes over the second, as when two subcharts bring the same CRD.
    if (modes ~ /-(crds|chart)/) next
    refuse(describe_key(type, namespace, name) " is declared twice")
  }
  options = options_for(type, namespace, name)
  mode = "apply" modes (is_true(object, "keep") && modes ~ /-chart/ ? "-keep" : "")
  mode = mode (is_true(options, "forceConflicts") ? "-force" : "") (is_true(options, "recreate") ? "-recreate-" NR : "")
  rank = rank_of(type)
  ROW[rank, ++ROWS[rank]] = NR "\t" (rank == 1 ? 1 : 2) "\t" mode "\t" field(object, "apiVersion") "\t" kind_in(type) \
    "\t" \
    type "\t" namespace "\t" name
}

END { if (!refused) for (rank = 1; rank <= 6; rank++) for (i = 1; i <= ROWS[rank]; i++) print ROW[rank, i] }
