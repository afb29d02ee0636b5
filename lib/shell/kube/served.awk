# Reads `kubectl api-resources`, and prints the version that serves `kind`: that of the group of `version` if there is
# one, and else that of one of Kubernetes' own groups.
$NF == kind && is_built_in(make_type($(NF - 2), kind)) {
  if (found == "" || make_type($(NF - 2), kind) == make_type(version, kind)) found = $(NF - 2)
}

END { print found }
