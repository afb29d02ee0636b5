# Prints the Secret that notes how the object in the file named by "patched" differs from "patch.base". With earlier=yes
# it keeps the changes of "patch.notes" too. Fails if "patch.notes" says just that already.
#
# A change is {path, was, is}, with no "was" for what was added and no "is" for what was removed. A step of a path is a
# key, or picks an element of a list: {name}, or {value, nth}. A "holder" is a map or list that came or went with its
# content. It has a change of its own, so that what others put into it stays.

function note(path, was, is, more) {
  CHANGE[++CHANGES] = "{" more (is ? "\"is\":" to_json(is) "," : "") "\"path\":[" path "]" \
    (was ? ",\"was\":" to_json(was) : "") "}"
}

function compare(path, was, is,    empty) {
  if (equal(was, is)) return
  if (!was && KIND[is] != "") {
    compare(path, empty = new_node(KIND[is], ""), is)
    note(path, 0, empty, "\"holder\":true,")
  } else if (!is && KIND[was] != "") {
    note(path, empty = new_node(KIND[was], ""), 0, "\"holder\":true,")
    compare(path, was, empty)
  } else if (KIND[was] == "{" && KIND[is] == "{") compare_maps(path, was, is)
  else if (KIND[was] != "[" || KIND[is] != "[" || !compare_lists(path, was, is)) note(path, was, is, "")
}

function compare_maps(path, was, is,    i, key) {
  for (i = 1; i <= SIZE[is]; i++) {
    key = KEY[is, i]
    compare(append(path, key, ","), member(was, key), member(is, key))
  }
  for (i = 1; i <= SIZE[was]; i++) {
    key = KEY[was, i]
    if (!((is, key) in MEMBER)) compare(append(path, key, ","), member(was, key), 0)
  }
}

function has_names(list,    i, name, seen) {
  for (i = 1; i <= SIZE[list]; i++) if ((name = to_json(named(CHILD[list, i], "name"))) == "" || seen[name]++) return 0
  return 1
}

function list_steps(list, by_name, steps, positions,    i, json, seen) {
  for (i = 1; i <= SIZE[list]; i++) {
    json = to_json(by_name ? named(CHILD[list, i], "name") : CHILD[list, i])
    steps[i] = by_name ? "{\"name\":" json "}" : "{\"nth\":" (++seen[json]) ",\"value\":" json "}"
    positions[steps[i]] = i
  }
}

# Returns 0 if the list must be taken as a whole: it was reordered, or elements with no name were replaced.
function compare_lists(path, was, is,    by_name, old, old_at, new, new_at, i, last, kept) {
  by_name = has_names(was) && has_names(is)
  list_steps(was, by_name, old, old_at)
  list_steps(is, by_name, new, new_at)
  for (i = 1; i <= SIZE[is]; i++) {
    if (!(new[i] in old_at)) continue
    if (old_at[new[i]] < last) return 0
    last = old_at[new[i]]
    kept++
  }
  if (!by_name && kept < SIZE[was] && kept < SIZE[is]) return 0
  for (i = SIZE[is]; i > 0; i--) {
    if (new[i] in old_at) compare(path "," new[i], CHILD[was, old_at[new[i]]], CHILD[is, i])
    else note(path "," new[i], 0, CHILD[is, i], "")
  }
  for (i = 1; i <= SIZE[was]; i++) if (!(old[i] in new_at)) note(path "," old[i], CHILD[was, i], 0, "\"at\":" i ",")
  return 1
}

END {
  object = read_object(patched)
  base = read_object("patch.base")
  metadata = named(base, "metadata")
  set_member(named(object, "metadata"), "\"resourceVersion\"", named(metadata, "resourceVersion"))
  compare("", base, object)
  before = read_tree("patch.notes")
  for (n = 1; n <= CHANGES; n++) NOTED[CHANGE[n]] = 1
  old = earlier == "yes" ? named(before, "changes") : 0
  for (n = 1; n <= SIZE[old]; n++) if (!((json = to_json(CHILD[old, n])) in NOTED)) CHANGE[++CHANGES] = json
  notes = "{\"changes\":[" join(CHANGE, CHANGES + 0, ",") "],\"resource\":" json_string(plan(at ".object.resource")) \
    ",\"revert\":" plan(at ".revert") "}"
  if (notes == to_json(before)) exit 3
  print with_escapes(notes) >work("patch.notes.new")
  # The object owns its notes, so they go when it does, and a successor of the same name starts with none.
  owner = "{\"apiVersion\":" text_at(base, "apiVersion") ",\"kind\":" text_at(base, "kind") ",\"name\":" \
    text_at(metadata, "name") ",\"uid\":" text_at(metadata, "uid") "}"
  print "{\"apiVersion\":\"v1\",\"kind\":\"Secret\",\"type\":\"cdktf-kube-install/patch\"," \
    "\"metadata\":{\"namespace\":" \
    json_string(home) ",\"name\":" json_string(secret) ",\"ownerReferences\":[" owner "]},\"stringData\":{\"notes\":" \
    json_string(with_escapes(notes)) "}}"
}
