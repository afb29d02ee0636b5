# A JSON reader, fed a line at a time. It gives each value in the flat form of flat.awk.
#
# Offers: json_skip json_count json_value read_objects parse_objects json_reset json_parse json_feed json_string
#   json_requote replace_byte utf8 unescape

# Members with these keys are left out from now on. "" forgets them all.
function json_skip(keys,    each, i) {
  if (keys == "") split("", JSON_SKIP)
  for (i = split(keys, each, " "); i > 0; i--) JSON_SKIP[each[i]] = 1
}

# The values that json_feed has finished since json_reset.
function json_count() { return JSON_COUNT + 0 }
function json_value(n) { return JSON_VALUE[n] }

# Fills objects[] with the Kubernetes objects of a file, Lists opened, and returns their count.
function read_objects(file, objects,    line) {
  json_reset()
  JSON_UNWRAP = 1
  while ((getline line <file) > 0) json_feed(line)
  close(file)
  return collect_objects(objects)
}

# The same for one line.
function parse_objects(line, objects) {
  JSON_UNWRAP = 1
  json_parse(line)
  return collect_objects(objects)
}

function collect_objects(objects,    i, count) {
  JSON_UNWRAP = 0
  for (i = 1; i <= JSON_COUNT; i++) if (has_field(JSON_VALUE[i], "metadata.name")) objects[++count] = JSON_VALUE[i]
  return count + 0
}

function json_reset() {
  JSON_DEPTH = JSON_COUNT = JSON_SKIP_DEPTH = 0
  JSON_FLAT = JSON_SKIP_UNTIL = ""
}

# The flat form of one line of JSON, or "" if the line is not a whole value.
function json_parse(line) {
  json_reset()
  json_feed(line)
  return JSON_COUNT ? JSON_VALUE[JSON_COUNT] : ""
}

function json_feed(line,    count, parts, i) {
  if (JSON_SKIP_UNTIL != "") {
    if (substr(line, 1, length(JSON_SKIP_UNTIL)) != JSON_SKIP_UNTIL) return
    JSON_SKIP_UNTIL = ""
  }
  if (index(line, "\\")) {
    gsub(/\\\\/, "\003", line)
    gsub(/\\"/, "\004", line)
  }
  count = split(line, parts, "\"")
  for (i = 1; i <= count; i++) {
    if (i % 2) {
      if (parts[i] != ":" && parts[i] != ": ") json_punctuation(parts[i])
    } else if (JSON_DEPTH && JSON_WANTS_KEY) {
      JSON_KEY = parts[i]
      JSON_WANTS_KEY = 0
    } else json_scalar(parts[i])
  }
  # Indented JSON shows where a skipped member ends, so its lines need no parsing.
  if (JSON_SKIP_DEPTH && JSON_SKIP_DEPTH == JSON_DEPTH && line ~ /^ +".*": [[{]$/)
    JSON_SKIP_UNTIL = parts[1] (JSON_IS_ARRAY[JSON_DEPTH] ? "]" : "}")
}

function json_punctuation(text,    i, size, character, word) {
  gsub(/[ \t\r:]+/, "", text)
  size = length(text)
  for (i = 1; i <= size + 1; i++) {
    character = substr(text, i, 1)
    if (character != "" && !index(",{}[]", character)) {
      word = word character
      continue
    }
    if (word == "null") json_next_path()
    else if (word != "") json_scalar(word)
    word = ""
    if (character == ",") JSON_WANTS_KEY = !JSON_IS_ARRAY[JSON_DEPTH]
    else if (character == "{" || character == "[") json_open(character == "[")
    else if (character != "") json_close()
  }
}

function json_next_path() {
  if (!JSON_DEPTH) return ""
  return JSON_PREFIX[JSON_DEPTH] (JSON_IS_ARRAY[JSON_DEPTH] ? JSON_LENGTH[JSON_DEPTH]++ : JSON_KEY)
}

function json_skips() {
  return JSON_SKIP_DEPTH || (JSON_DEPTH && !JSON_IS_ARRAY[JSON_DEPTH] && (JSON_KEY in JSON_SKIP))
}

function json_scalar(value,    path) {
  if (json_skips()) return
  path = json_next_path()
  JSON_FLAT = JSON_FLAT "\036" path "\037" value
  if (!JSON_DEPTH) json_finish()
}

function json_at_item() { return JSON_UNWRAP && JSON_DEPTH == 2 && JSON_PREFIX[2] == "items." && JSON_IS_ARRAY[2] }

# The items of the server's own lists, such as a PodList, do not say what they are.
function json_item_head(outer,    kind) {
  if ((kind = raw_field(outer, "kind")) !~ /.List$/) return ""
  return "\036apiVersion\037" raw_field(outer, "apiVersion") "\036kind\037" substr(kind, 1, length(kind) - 4)
}

function json_open(is_array,    path) {
  if (!JSON_SKIP_DEPTH && json_skips()) JSON_SKIP_DEPTH = JSON_DEPTH + 1
  path = json_next_path()
  if (json_at_item()) {
    JSON_OUTER = JSON_FLAT
    JSON_FLAT = json_item_head(JSON_OUTER "\036")
    path = ""
  }
  JSON_PREFIX[++JSON_DEPTH] = path == "" ? "" : path "."
  JSON_IS_ARRAY[JSON_DEPTH] = is_array
  JSON_LENGTH[JSON_DEPTH] = 0
  JSON_WANTS_KEY = !is_array
}

function json_close() {
  if (!JSON_DEPTH) return
  if (JSON_SKIP_DEPTH == JSON_DEPTH) JSON_SKIP_DEPTH = 0
  else if (!JSON_SKIP_DEPTH && JSON_IS_ARRAY[JSON_DEPTH])
    JSON_FLAT = JSON_FLAT "\036" JSON_PREFIX[JSON_DEPTH] "#\037" JSON_LENGTH[JSON_DEPTH]
  JSON_DEPTH--
  JSON_WANTS_KEY = 0
  if (!JSON_DEPTH) json_finish()
  else if (json_at_item()) {
    json_finish()
    JSON_FLAT = JSON_OUTER
  }
}

function json_finish() {
  JSON_VALUE[++JSON_COUNT] = JSON_FLAT "\036"
  JSON_FLAT = ""
}

# A byte as it stands inside a JSON string.
function escape_byte(code) {
  if (code == 34 || code == 92) return "\\" sprintf("%c", code)
  return code < 32 ? sprintf("\\u%04x", code) : sprintf("%c", code)
}

# Any text as a JSON string.
function json_string(text,    code) {
  text = swap(swap(text, "\\", "\\\\"), "\"", "\\\"")
  if (text ~ /[\001-\037]/) for (code = 1; code < 32; code++) text = swap(text, sprintf("%c", code), escape_byte(code))
  return "\"" text "\""
}

# A raw value of the flat form as a JSON string again, byte for byte.
function json_requote(raw) { return "\"" replace_byte(replace_byte(raw, "\003", "\\\\"), "\004", "\\\"") "\"" }

# BWK awk would pass parts as a scalar if the split stood among join's arguments.
function replace_byte(text, byte, by,    parts, count) {
  count = split(text, parts, byte)
  return join(parts, count, by)
}

function utf8(code) {
  if (code < 128) return code ? sprintf("%c", code) : ""
  if (code < 2048) return sprintf("%c%c", 192 + int(code / 64), 128 + code % 64)
  return sprintf("%c%c%c", 224 + int(code / 4096), 128 + int(code / 64) % 64, 128 + code % 64)
}

# The text of a raw value.
function unescape(raw,    count, parts, i, letter, at) {
  if (raw !~ /[\003\004\\]/) return raw
  gsub(/\004/, "\"", raw)
  count = split(raw, parts, "\\")
  for (i = 1; i <= count; i++) {
    if (index(parts[i], "\003")) parts[i] = replace_byte(parts[i], "\003", "\\")
    if (i == 1) continue
    letter = substr(parts[i], 1, 1)
    if (letter == "u") parts[i] = utf8(hex_value(substr(parts[i], 2, 4))) substr(parts[i], 6)
    else if ((at = index("ntrbf", letter)) > 0) parts[i] = substr("\n\t\r\b\f", at, 1) substr(parts[i], 2)
  }
  return join(parts, count, "")
}
