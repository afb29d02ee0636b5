# Writes each leaf of a JSON value to a file of its own in the plan, and the whole to plan/.flat for other programs.
{ json_feed($0) }

END {
  if (json_count() != 1) exit 1
  count = leaves(json_value(1), "", paths, values)
  for (i = 1; i <= count; i++) {
    file = plan_file(prefix swap(paths[i], "/", "%"))
    printf "%s", unescape(values[i]) >file
    close(file)
  }
  if (prefix == "") printf "%s", json_value(1) >>plan_file(".flat")
}
