# Prints the object in "patch.live" without the changes that "patch.notes" lists (see notes.awk). A change is undone
# only if the field still holds its value; the others are listed in "patch.left".

# The position of a list's element, or 0.
function position(list, step,    i, seen) {
  for (i = 1; i <= SIZE[list]; i++) {
    if (named(step, "name")) {
      if (equal(named(CHILD[list, i], "name"), named(step, "name"))) return i
    } else if (equal(CHILD[list, i], named(step, "value")) && ++seen == text_at(step, "nth") + 0) return i
  }
  return 0
}

function follow(node, step,    at) {
  if (KIND[node] != "[") return member(node, TEXT[step])
  return (at = position(node, step)) ? CHILD[node, at] : 0
}

function describe_path(path,    i, step, text) {
  for (i = 1; i <= SIZE[path]; i++) {
    step = CHILD[path, i]
    text = text (KIND[step] == "" ? (i > 1 ? "." : "") TEXT[step] : "[" text_at(step, "name") "]")
  }
  return swap(text, "\"", "")
}

function undo(object, change,    path, parent, i, step, now, was, is, at) {
  path = named(change, "path")
  parent = object
  for (i = 1; i < SIZE[path]; i++) parent = follow(parent, CHILD[path, i])
  step = CHILD[path, SIZE[path]]
  if (KIND[parent] != (KIND[step] == "" ? "{" : "[")) return
  now = follow(parent, step)
  was = named(change, "was")
  is = named(change, "is")
  if (!equal(now, is)) {
    if (!equal(now, was) && !named(change, "holder")) print describe_path(path) >work("patch.left")
  } else if (KIND[parent] == "{") set_member(parent, TEXT[step], was)
  else if (was) insert_child(parent, text_at(change, "at") + 0, was)
  else if ((at = position(parent, step))) remove_child(parent, at)
}

BEGIN {
  printf "" >work("patch.left")
  object = read_object("patch.live")
  changes = named(read_tree("patch.notes"), "changes")
  for (n = 1; n <= SIZE[changes]; n++) undo(object, CHILD[changes, n])
  print with_escapes(to_json(object))
}
