# Prints Helm's configuration for the chart at a place in the plan: form "repository", or "registry" for $REFERENCE.

function member(name, value) { return value == "" ? "" : ",\"" name "\":" json_string(value) }

END {
  if (form == "registry") {
    split(ENVIRON["REFERENCE"], parts, "/")
    host = parts[3] ~ /^(registry-1\.)?docker\.io$/ ? "https://index.docker.io/v1/" : parts[3]
    print "{\"auths\":{" json_string(host) ":{\"auth\":" json_string(plan(at ".login.basic")) "}}}"
    exit
  }
  print "{\"repositories\":[{\"name\":\"source\"" member("url", plan(at ".repository")) \
    member("username", plan(at ".login.username")) member("password", plan(at ".login.password")) \
    member("caFile", plan(at ".caCertificate") == "" ? "" : plan_file(at ".caCertificate")) "}]}"
}
