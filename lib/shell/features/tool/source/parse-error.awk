# Prints why kubectl or kustomize could not read a manifest, and with a `tool` its verdict and help. Their messages may
# go on to quote a whole object.
!/^(Warning: |# Warning: |[EWIF][0-9][0-9][0-9][0-9] )/ { text = append(text, $0, " ") }

END {
  sub(/ (is missing )?in ('|object )?(\{|map\[).*/, (text ~ /is missing in/ ? " is missing" : ""), text)
  sub(/(invalid Yaml document separator|invalid map key|unknown anchor).*/, "it is not valid YAML", text)
  gsub(/`[^`]*`/, "a value", text)
  sub(/^(error|Error): /, "", text)
  gsub(/error parsing STDIN: |unable to decode "STDIN": |error converting YAML to JSON: /, "", text)
  text = swap(without_queries(text), work("kustomization/files/"), "")
  print (text == "" ? "it could not be read in time" : one_line(text))
  if (tool != "" && match_error(tool, text, error)) print error["verdict"] " " error["code"] "\n" error["help"]
}
