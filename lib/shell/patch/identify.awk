# Reads an object and prints its UID and its namespace. A Secret's values are kept out of API errors from here on.
BEGIN { JSON_SKIP["spec"] = JSON_SKIP["status"] = 1 }
{ json_feed($0) }

END {
  object = JSON_VALUE[1]
  if (uid_of(object) == "") exit 3
  print uid_of(object), namespace_of(object)
  count = field(object, "kind") == "Secret" ? leaves(object, "data.", keys, values) : 0
  for (i = 1; i <= count; i++) print json_requote(values[i]) >>work("documents/secret-data")
}
