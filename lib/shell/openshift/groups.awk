# Reads the answer to /apis and prints the name of each group. Fails if it is something else.
BEGIN { JSON_SKIP["versions"] = JSON_SKIP["preferredVersion"] = 1 }
{ json_feed($0) }

END {
  if (field(JSON_VALUE[1], "kind") != "APIGroupList") exit 3
  for (i = 0; i < size_of(JSON_VALUE[1], "groups"); i++) print field(JSON_VALUE[1], "groups." i ".name")
}
