# Prints the merge patch that turns "patch.live" into the object in the file named by "wanted", and that the server
# takes only if nobody has changed the object meanwhile. Fails if the two are equal.

function delta(from, to,    patch, i, key) {
  if (KIND[from] != "{" || KIND[to] != "{") return to
  patch = new_node("{", "")
  for (i = 1; i <= SIZE[to]; i++) {
    key = KEY[to, i]
    if (member(to, key) && !equal(member(from, key), member(to, key)))
      set_member(patch, key, delta(member(from, key), member(to, key)))
  }
  for (i = 1; i <= SIZE[from]; i++) {
    key = KEY[from, i]
    if (member(from, key) && !member(to, key)) set_member(patch, key, new_node("", "null"))
  }
  return patch
}

END {
  live = read_object("patch.live")
  patch = delta(live, read_object(wanted))
  if (!SIZE[patch]) exit 3
  if (!named(patch, "metadata")) set_member(patch, "\"metadata\"", new_node("{", ""))
  set_member(named(patch, "metadata"), "\"resourceVersion\"", named(named(live, "metadata"), "resourceVersion"))
  print with_escapes(to_json(patch))
}
