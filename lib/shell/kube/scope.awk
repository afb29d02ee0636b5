# Reads the resources of an apiVersion, and prints "namespace" or "cluster" for `kind`. Fails if it is not among them.
{ json_feed($0) }

END {
  for (i = 0; i < size_of(json_value(1), "resources"); i++) {
    resource = subtree(json_value(1), "resources." i)
    if (field(resource, "kind") != kind || index(field(resource, "name"), "/")) continue
    print (is_true(resource, "namespaced") ? "namespace" : "cluster")
    exit
  }
  exit 3
}
