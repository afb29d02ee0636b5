# JSON as a tree that can be changed and printed again, which the flat form cannot: it loses types and empty maps.
# A node is a number, and 0 is none. KIND is "{", "[" or "" for a leaf, whose JSON is in TEXT. A list has CHILD[node,
# 1..SIZE]; a map has KEY[node, 1..SIZE] and MEMBER[node, key]. Keys keep their quotes, and escapes are as in flat.awk.

function new_node(kind, text) {
  KIND[++NODES] = kind
  TEXT[NODES] = text
  SIZE[NODES] = 0
  return NODES
}

function member(node, key) { return (node, key) in MEMBER ? MEMBER[node, key] : 0 }
function named(node, name) { return member(node, "\"" name "\"") }
function text_at(node, name) { return TEXT[named(node, name)] }

# A child of 0 removes the member.
function set_member(node, key, child) {
  if (!((node, key) in MEMBER)) KEY[node, ++SIZE[node]] = key
  MEMBER[node, key] = child
}

function insert_child(node, at, child,    i) {
  if (at > SIZE[node]) at = SIZE[node] + 1
  for (i = ++SIZE[node]; i > at; i--) CHILD[node, i] = CHILD[node, i - 1]
  CHILD[node, at] = child
}

function remove_child(node, at) {
  for (SIZE[node]--; at <= SIZE[node]; at++) CHILD[node, at] = CHILD[node, at + 1]
}

# The root of the JSON in a file of the step's folder; 0 if the file is empty.
function read_tree(name,    line, count, parts, i) {
  TREE_ROOT = TREE_DEPTH = 0
  while ((getline line <work(name)) > 0) {
    gsub(/\\\\/, "\003", line)
    gsub(/\\"/, "\004", line)
    count = split(line, parts, "\"")
    for (i = 1; i <= count; i++) {
      if (i % 2) read_punctuation(parts[i])
      else if (TREE_DEPTH && KIND[TREE_OPEN[TREE_DEPTH]] == "{" && TREE_KEY == "") TREE_KEY = "\"" parts[i] "\""
      else attach(new_node("", "\"" parts[i] "\""))
    }
  }
  close(work(name))
  return TREE_ROOT
}

function read_punctuation(text,    word) {
  while (match(text, /[-+.0-9A-Za-z]+|[^ \t\r,:]/)) {
    word = substr(text, RSTART, RLENGTH)
    text = substr(text, RSTART + RLENGTH)
    if (word == "}" || word == "]") TREE_DEPTH--
    else if (word != "{" && word != "[") attach(new_node("", word))
    else {
      attach(new_node(word, ""))
      TREE_OPEN[++TREE_DEPTH] = NODES
    }
  }
}

function attach(node,    parent) {
  parent = TREE_OPEN[TREE_DEPTH]
  if (!TREE_DEPTH) TREE_ROOT = node
  else if (KIND[parent] == "[") CHILD[parent, ++SIZE[parent]] = node
  else set_member(parent, TREE_KEY, node)
  TREE_KEY = ""
}

# Keys are sorted, so equal values have equal text. No node is "".
function to_json(node,    parts, count, i) {
  if (!node || KIND[node] == "") return node ? TEXT[node] "" : ""
  for (i = 1; i <= SIZE[node]; i++) {
    if (KIND[node] == "[") parts[++count] = to_json(CHILD[node, i])
    else if (MEMBER[node, KEY[node, i]]) parts[++count] = KEY[node, i] ":" to_json(MEMBER[node, KEY[node, i]])
  }
  if (KIND[node] == "[") return "[" join(parts, count + 0, ",") "]"
  sort_text(parts, count + 0)
  return "{" join(parts, count + 0, ",") "}"
}

function equal(one, other) { return to_json(one) == to_json(other) }

function with_escapes(json) { return replace_byte(replace_byte(json, "\003", "\\\\"), "\004", "\\\"") }

# Reads an object without what the server keeps up by itself.
function read_object(name,    object) {
  object = read_tree(name)
  set_member(object, "\"status\"", 0)
  set_member(named(object, "metadata"), "\"managedFields\"", 0)
  set_member(named(object, "metadata"), "\"generation\"", 0)
  return object
}
