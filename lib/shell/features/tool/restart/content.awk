# Reads a Secret or a ConfigMap, and prints what its digest is taken of. Whoever can read a workload sees the digest, so
# a Secret's UID goes in too: without it they could test guesses at a password.
{ json_feed($0) }

END {
  object = json_value(1)
  if (field(object, "kind") == "Secret") print uid_of(object)
  print subtree(object, "data")
  print subtree(object, "binaryData")
}
