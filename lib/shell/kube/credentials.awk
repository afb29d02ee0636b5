# Reads a kubeconfig, YAML or JSON, and prints each credential in it as a JSON string, to be redacted. Fails if the text
# is no kubeconfig.
index($0, "clusters") { is_kubeconfig = 1 }

{
  rest = $0
  while (match(rest, /(token|password|secret|key-data)["']?: *["']?[^"', }\r]+/)) {
    credential = substr(rest, RSTART, RLENGTH)
    rest = substr(rest, RSTART + RLENGTH)
    sub(/^[^:]*: *["']?/, "", credential)
    print json_string(credential)
  }
}

END { exit is_kubeconfig ? 0 : 3 }
