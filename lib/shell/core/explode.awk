# Writes each leaf of a JSON value to a file of its own in the plan, and the whole to plan/.flat for other programs.
{ json_feed($0) }

END {
  if (JSON_COUNT != 1) exit 1
  count = leaves(JSON_VALUE[1], "", paths, values)
  for (i = 1; i <= count; i++) {
    file = work("plan/" prefix swap(paths[i], "/", "%"))
    printf "%s", unescape(values[i]) >file
    close(file)
  }
  if (prefix == "") printf "%s", JSON_VALUE[1] >>work("plan/.flat")
}
