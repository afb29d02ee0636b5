# Prints curl's options for the download at a place in the plan. Fails if one holds a line end.

function option(name, value) {
  if (value ~ /[\r\n]/) exit 3
  print name " = \"" swap(swap(value, "\\", "\\\\"), "\"", "\\\"") "\""
}

END {
  option("url", plan(at ".url"))
  option("proto", "=http,https")
  option("proto-redir", plan(at ".url") ~ /^https:/ ? "=https" : "=http,https")
  option("max-filesize", plan(at ".mostBytes"))
  if (plan(at ".caCertificate") != "") option("cacert", plan_file(at ".caCertificate"))
  for (i = 0; i < plan(at ".headers.#") + 0; i++)
    option("header", plan(at ".headers." i ".name") ": " plan(at ".headers." i ".value"))
}
