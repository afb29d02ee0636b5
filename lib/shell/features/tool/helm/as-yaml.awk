# Prints JSON so that Helm, which reads it as YAML, gets the same text. YAML refuses or folds some raw characters.

function escaped(text, code) { return swap(text, utf8(code), sprintf("\\u%04x", code)) }

{
  line = $0
  for (code = 127; code <= 159; code++) line = escaped(line, code)
  for (i = split("8232 8233 65279 65534 65535", codes, " "); i > 0; i--) line = escaped(line, codes[i] + 0)
  print line
}
