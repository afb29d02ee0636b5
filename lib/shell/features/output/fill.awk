# Puts the value of reference n into each file that the input lists, and has it redacted in both its forms.

function fill_file(file, text,    content) {
  content = read_file(file)
  print swap(content, MARK, text) >file
  close(file)
}

function fill_plan(file, raw,    flat, count, paths, values, i, leaf) {
  flat = read_file(file)
  count = leaves(flat, "", paths, values)
  for (i = 1; i <= count; i++) {
    if (!index(values[i], MARK)) continue
    leaf = plan_file(swap(paths[i], "/", "%"))
    printf "%s", unescape(swap(values[i], MARK, raw)) >leaf
    close(leaf)
  }
  printf "%s", swap(flat, MARK, raw) >file
  close(file)
}

{ FILES[NR] = $0 }

END {
  MARK = "\002" n "\002"
  encoded = read_file(work("secret.base64"))
  text = read_file(work("secret.text"))
  text = substr(text, 1, length(text) - 1)
  json = json_string(form == "base64" ? encoded : text)
  for (i = 1; i <= NR; i++) {
    if (FILES[i] ~ /\.flat$/) fill_plan(FILES[i], raw_field(json_parse("{\"v\":" json "}"), "v"))
    else fill_file(FILES[i], substr(json, 2, length(json) - 2))
  }
  print json_string(encoded) "\n" json_string(text) >>document_file("secrets")
}
