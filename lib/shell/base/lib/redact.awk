# Takes secrets out of text. Two documents of JSON lines list them: "secrets" (credentials and sensitive tokens) go
# from everything we print; "secret-data" (the values in Secret objects, often plain words) only from what the API
# server says, along with the former.
#
# Offers: redact_from without_queries redact

function add_secret(document, text) {
  if (length(text) < 4 || ((document, text) in SECRET_KNOWN)) return
  SECRET_KNOWN[document, text] = 1
  # The length comes first, so that a secret sorts after the shorter ones inside it.
  SECRET_SORTED[++SECRET_COUNT[document]] = sprintf("%09d", length(text)) text
}

# The API server holds a Secret's values as base64, and admission may quote them so or decoded, however they were given.
# This is done here because a process for each secret would cost more; so only short ones are converted.
function add_other_forms(document, text,    digits, i, a, b, c, d, encoded, decoded) {
  if (length(text) < 4 || length(text) > 8192) return
  digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
  for (i = 1; i <= length(text); i += 3) {
    a = byte_value(substr(text, i, 1))
    b = byte_value(substr(text, i + 1, 1))
    c = byte_value(substr(text, i + 2, 1))
    encoded = encoded substr(digits, int(a / 4) + 1, 1) substr(digits, a % 4 * 16 + int(b / 16) + 1, 1) \
      (b ? substr(digits, b % 16 * 4 + int(c / 64) + 1, 1) : "=") (c ? substr(digits, c % 64 + 1, 1) : "=")
  }
  add_secret(document, encoded)
  if (length(text) % 4 || text !~ /^[A-Za-z0-9+\/]+=?=?$/) return
  for (i = 1; i < length(text); i += 4) {
    a = index(digits, substr(text, i, 1)) - 1
    b = index(digits, substr(text, i + 1, 1)) - 1
    c = index(digits, substr(text, i + 2, 1)) - 1
    d = index(digits, substr(text, i + 3, 1)) - 1
    decoded = decoded text_byte(a * 4 + int(b / 16)) (c < 0 ? "" : text_byte(b % 16 * 16 + int(c / 4))) \
      (d < 0 ? "" : text_byte(c % 4 * 64 + d))
  }
  add_secret(document, trim(decoded))
}

function text_byte(code) { return code > 0 ? sprintf("%c", code) : "" }

# Adds the strings of a file of JSON lines.
function read_secrets(document, file,    line, count, paths, values, i, text, lines, n) {
  while ((getline line <file) > 0) {
    count = leaves(json_parse(line), "", paths, values)
    for (i = 1; i <= count; i++) {
      if (paths[i] ~ /#$/ || values[i] == "true" || values[i] == "false") continue
      text = unescape(values[i])
      add_secret(document, text)
      if (document == "secret-data") add_other_forms(document, text)
      add_secret(document, substr(json_requote(values[i]), 2, length(json_requote(values[i])) - 2))
      for (n = split(text, lines, "\n"); n > 0; n--) if (length(trim(lines[n])) >= 8)
        add_secret(document, trim(lines[n]))
    }
  }
  close(file)
}

function load_secrets(document,    i) {
  SECRET_COUNT[document] = 0
  read_secrets(document, document_file("secrets"))
  if (document == "secret-data") read_secrets(document, document_file("secret-data"))
  sort_text(SECRET_SORTED, SECRET_COUNT[document])
  for (i = 1; i <= SECRET_COUNT[document]; i++) SECRET[document, i] = substr(SECRET_SORTED[i], 10)
}

function redact_from(document, text,    i) {
  if (!(document in SECRET_COUNT)) load_secrets(document)
  for (i = SECRET_COUNT[document]; i > 0; i--) text = swap(text, SECRET[document, i], "(secret)")
  return text
}

function without_queries(text,    done) {
  while (match(text, /:\/\/[^ "?]*\?[^ "]/)) {
    done = done substr(text, 1, RSTART + RLENGTH - 2) "(secret)"
    text = substr(text, RSTART + RLENGTH)
    sub(/^[^ "]*/, "", text)
  }
  return done text
}

function redact(text) { return redact_from("secrets", text) }
