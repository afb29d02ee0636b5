# Takes secrets out of text. Two documents of JSON lines list them: "secrets" (credentials and sensitive tokens) go
# from everything we print; "secret-data" (the values in Secret objects, often plain words) only from API errors.

function add_secret(document, text) {
  if (length(text) < 4 || ((document, text) in SECRET_KNOWN)) return
  SECRET_KNOWN[document, text] = 1
  # The length comes first, so that a secret sorts after the shorter ones inside it.
  SECRET_SORTED[++SECRET_COUNT[document]] = sprintf("%09d", length(text)) text
}

function load_secrets(document,    line, count, paths, values, i, text, lines, n) {
  SECRET_COUNT[document] = 0
  while ((getline line <work("documents/" document)) > 0) {
    count = leaves(json_parse(line), "", paths, values)
    for (i = 1; i <= count; i++) {
      if (paths[i] ~ /#$/ || values[i] == "true" || values[i] == "false") continue
      text = unescape(values[i])
      add_secret(document, text)
      add_secret(document, substr(json_requote(values[i]), 2, length(json_requote(values[i])) - 2))
      for (n = split(text, lines, "\n"); n > 0; n--) if (length(trim(lines[n])) >= 8) add_secret(document, trim(lines[n]))
    }
  }
  close(work("documents/" document))
  sort_text(SECRET_SORTED, SECRET_COUNT[document])
  for (i = 1; i <= SECRET_COUNT[document]; i++) SECRET[document, i] = substr(SECRET_SORTED[i], 10)
}

function redact_from(document, text,    i) {
  if (!(document in SECRET_COUNT)) load_secrets(document)
  for (i = SECRET_COUNT[document]; i > 0; i--) text = swap(text, SECRET[document, i], "(secret)")
  return text
}

function redact(text) { return redact_from("secrets", text) }
