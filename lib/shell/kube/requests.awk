# Prints curl's options for the requests of that `verb`, or says no if one is better left to kubectl. It reads
#   read, skim    a table. With `record`, that ConfigMap in `place` is read too
#   find, fetch   arguments of `kubectl get` in `place`: a type and a name, or types between commas
#   apply, drop   objects
#   delete        paths, UIDs and propagation policies, of which it takes a hundred
# Each answer ends with a line of "status", the code, and the apiVersion and kind that were asked for.

function request(path, about, options) {
  if (++REQUEST_COUNT > (verb == "delete" ? 100 : 40)) exit 3
  if (REQUEST_COUNT > 1)
    print "next\nunix-socket = " json_string(read_file(work("line.socket"))) \
      "\nnoproxy = *\ngloboff\nuser-agent = kube-install\nmax-time = 5"
  print "write-out = \"\\nstatus %{http_code} " about "\\n\"\n" options "url = \"http://localhost" path "\""
}

function header(text) { return "header = \"" text "\"\n" }

# The server reads an applied object as YAML, and takes only kubectl's spelling of other characters rightly.
function is_plain(text) { return text !~ /[^ -~]|\\u[dD]|\\\/|[0-9][eE][-+0-9]+[]},]/ }

function path_of(api_version, type, namespace, name) {
  if (!is_built_in(type) || scope_of_kind(type) != (namespace == "-" ? "cluster" : "namespace")) exit 3
  if (api_version kind_in(type) namespace ~ /[^A-Za-z0-9.\/-]/) exit 3
  return path_to(api_version, namespace, resource_of_built_in(type), name)
}

function object_path(object) {
  return path_of(field(object, "apiVersion"), type_of(object), or_dash(namespace_of(object)), name_of(object))
}

# A row needs more than the metadata only of these kinds, and of a Secret, which is left to kubectl.
function ask_for(api_version, type, namespace, name, is_whole,    path) {
  path = path_of(api_version, type, namespace, name)
  if (name == "" && !sub(/\/$/, "?limit=50", path)) exit 3
  if (name == "" || among(type, "Service StatefulSet.apps")) is_whole = 1
  request(path, api_version " " kind_in(type), is_whole ? "" : \
    header("Accept: application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json"))
}

# Kubernetes prefers v1 in each of its groups but one. Where that is not served, the answer is not a plain one.
function ask_as_kubectl(argument,    parts, type) {
  split(argument, parts, "/")
  type = parts[1]
  sub(/\.v1\.$/, "", type)
  if (group_in(type) == "autoscaling") exit 3
  # These are large as a rule.
  if (parts[2] == "" ? is_crd(type) || among(type, "ConfigMap Secret") : is_crd(type) && verb == "fetch") exit 3
  ask_for(append(group_in(type), "v1", "/"), type, place, parts[2], verb == "fetch")
}

BEGIN { FS = "\t" }

verb == "read" || verb == "skim" { ask_for($4, $6, $7, $8) }

verb == "find" || verb == "fetch" {
  count = split($0, arguments, ",")
  for (i = 1; i <= count; i++) ask_as_kubectl(arguments[i])
}

verb == "delete" && NR <= 100 {
  request($1, "", "request = DELETE\n" header("Content-Type: application/json") "data = " \
    json_string("{\"preconditions\":{\"uid\":\"" $2 "\"},\"propagationPolicy\":\"" $3 "\"}") "\n")
}

(verb == "apply" || verb == "drop") && (bytes += length($0)) > 100000 { exit 3 }

verb == "drop" { request(object_path(json_parse($0)), "", "request = DELETE\n") }

verb == "apply" {
  if (!is_plain($0)) exit 3
  write_file(work("line.body." NR), $0)
  object = json_parse($0)
  request(object_path(object) "?fieldValidation=Ignore" (force == "" ? "" : "&force=true") \
    "&fieldManager=kube-install-" plan("cluster.installation"), field(object, "apiVersion") " " field(object, "kind"),
    "request = PATCH\nfail\ndump-header = -\n" header("Expect:") header("Content-Type: application/apply-patch+yaml") \
    "data-binary = @line.body." NR "\n")
}

END {
  if (record != "") ask_for("v1", "ConfigMap", place, record, 1)
  if (!REQUEST_COUNT) exit 3
}
