# Reads the flat form of a JSON value: one string of "\036 path \037 raw value" pairs, such as status.conditions.0.type.
# A raw value keeps its JSON escapes, with \003 for \\ and \004 for \", so a flat value holds no tab and no line end.
# An array's length is at PATH.#, and null is left out.
#
# Offers: raw_field field has_field has_subtree number is_true size_of field_or pair leaves subtree element_with holds
#   joined selector_at

function raw_field(flat, path,    at, rest) {
  if (!(at = index(flat, "\036" path "\037"))) return ""
  rest = substr(flat, at + length(path) + 2)
  return substr(rest, 1, index(rest, "\036") - 1)
}

function field(flat, path) { return unescape(raw_field(flat, path)) }
function has_field(flat, path) { return index(flat, "\036" path "\037") > 0 }
function has_subtree(flat, path) { return index(flat, "\036" path ".") > 0 }
function number(flat, path) { return raw_field(flat, path) + 0 }
function is_true(flat, path) { return raw_field(flat, path) == "true" }
function size_of(flat, path) { return raw_field(flat, path ".#") + 0 }
function field_or(flat, path, otherwise) { return has_field(flat, path) ? field(flat, path) : otherwise }

# One pair, to build a flat value from: pair("a", 1) pair("b", 2).
function pair(path, text,    json) {
  json = json_string(text)
  gsub(/\\\\/, "\003", json)
  gsub(/\\"/, "\004", json)
  return "\036" path "\037" substr(json, 2, length(json) - 2) "\036"
}

# Fills paths[] and values[] with the leaves under a prefix ("" for all), and returns their count.
function leaves(flat, prefix, paths, values,    count, pairs, i, at, found) {
  count = split(flat, pairs, "\036")
  for (i = 1; i <= count; i++) {
    if (!(at = index(pairs[i], "\037")) || !starts_with(pairs[i], prefix)) continue
    paths[++found] = substr(pairs[i], length(prefix) + 1, at - length(prefix) - 1)
    values[found] = substr(pairs[i], at + 1)
  }
  return found + 0
}

# The part under a path, as a flat value of its own; "" if there is none. Its pairs stand together.
function subtree(flat, path,    mark, at, part) {
  mark = "\036" path "."
  if (!(at = index(flat, mark))) return ""
  flat = substr(flat, at)
  while (starts_with(flat, mark)) {
    flat = substr(flat, length(mark) + 1)
    at = index(flat, "\036")
    part = part "\036" substr(flat, 1, at - 1)
    flat = substr(flat, at)
  }
  return part "\036"
}

# The first element of an array whose member has that value, or "".
function element_with(flat, path, member, value,    i, count) {
  count = size_of(flat, path)
  for (i = 0; i < count; i++) if (field(flat, path "." i "." member) == value) return subtree(flat, path "." i)
  return ""
}

# Whether an array of strings holds that value.
function holds(flat, path, value,    i, count) {
  count = size_of(flat, path)
  for (i = 0; i < count; i++) if (field(flat, path "." i) == value) return 1
  return 0
}

# An array of strings as one text.
function joined(flat, path, separator,    i, count, text) {
  count = size_of(flat, path)
  for (i = 0; i < count; i++) text = append(text, field(flat, path "." i), separator)
  return text
}

# A map of labels in an object, as a selector.
function selector_at(object, path,    count, keys, values, i, selector) {
  count = leaves(object, path ".", keys, values)
  for (i = 1; i <= count; i++) selector = append(selector, keys[i] "=" values[i], ",")
  return selector
}
