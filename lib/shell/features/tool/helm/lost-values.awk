# Reads a release's values as JSON, then what values-chart made of ours. Prints the paths that only the first has, and
# says no if there is none. A list is replaced whole.
/^\{/ { count = leaves(json_parse($0), "", paths, values) }

/^\{/ && FILENAME ~ /before$/ { for (i = 1; i <= count; i++) BEFORE[++befores] = paths[i] }

/^\{/ && FILENAME !~ /before$/ { for (i = 1; i <= count; i++) OURS[up_to_list(paths[i])] = 1 }

function up_to_list(path) {
  sub(/\.([0-9]+|#)(\..*)?$/, "", path)
  return path
}

END {
  for (i = 1; i <= befores; i++) if (!OURS[path = up_to_list(BEFORE[i])]++) lost = append(lost, path)
  if (lost == "") exit 3
  print shorten(printable(lost), 2000)
}
