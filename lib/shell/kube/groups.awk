# Reads the answer to /apis and prints the name of each group. Fails if it is something else.
BEGIN { json_skip("versions preferredVersion") }
{ json_feed($0) }

END {
  if (field(json_value(1), "kind") != "APIGroupList") exit 3
  for (i = 0; i < size_of(json_value(1), "groups"); i++) print field(json_value(1), "groups." i ".name")
}
