# Reads the answers to requests.awk, and says no unless all are plain ones for that `verb`. It prints objects for
# "fetch", the start of each row for "skim" and "apply", and else rows as objects.tmpl does.

# A kind that is not served is "not found" too, but with no name.
function is_absent(status) { return status == 404 && index(BODY, "\"reason\":\"NotFound\",\"details\":{\"name\":") }

function cell(object, path) { return "\t" or_dash(field(object, path)) }

# The template would encode any other character.
function plain_word(text) {
  if (text ~ /[^A-Za-z0-9._~-]/) exit 3
  return text
}

function start_of_row(object, managers) {
  if (uid_of(object) == "") exit 3
  return "object\t" $3 "\t" $4 cell(object, "metadata.namespace") cell(object, "metadata.name") \
    cell(object, "metadata.uid") cell(object, "metadata.generation") cell(object, "metadata.deletionTimestamp") "\t" \
    or_dash(managers) ($4 == "Service" ? cell(object, "spec.type") : "\t-")
}

function release_cell(object,    at) {
  at = "metadata.annotations.meta.helm.sh/release-"
  if (field(object, at "namespace") == "" || field(object, at "name") == "") return "\t-"
  return "\t" plain_word(field(object, at "namespace")) "/" plain_word(field(object, at "name"))
}

function print_row(object,    i, at, managers, operations, claims) {
  if ($4 == "Secret") exit 3
  for (i = 0; i < size_of(object, "metadata.managedFields"); i++) {
    at = "metadata.managedFields." i "."
    managers = managers plain_word(field(object, at "manager")) ","
    operations = operations (has_field(object, at "subresource") ? "S" : \
      field(object, at "operation") == "Apply" ? "A" : "U")
  }
  for (i = 0; i < size_of(object, "spec.volumeClaimTemplates"); i++)
    claims = claims plain_word(field(object, "spec.volumeClaimTemplates." i ".metadata.name")) ","
  print start_of_row(object, managers) release_cell(object) "\t" or_dash(operations) \
    cell(object, "metadata.resourceVersion") "\t" or_dash(claims)
  if ($4 == "ConfigMap") print_record_row(object, field(object, "metadata.labels.cdktf-kube-install/installation"))
}

function print_record_row(object, installation) {
  if (installation == "") return
  if (!has_subtree(object, "data")) exit 3
  print "record" cell(object, "metadata.namespace") cell(object, "metadata.name") "\t" installation \
    cell(object, "data.format") cell(object, "data.step") cell(object, "data.cluster") cell(object, "data.run") \
    cell(object, "data.name") cell(object, "data.content") cell(object, "data.parts") "\n" field(object, "data.entries")
}

function take_body(    count, objects, i, bare) {
  if (verb == "delete" || verb == "drop") return
  if (verb == "skim" || verb == "apply") {
    print start_of_row(json_parse(without_managers(BODY)))
    return
  }
  # Beyond this size, kubectl is quicker than awk.
  if ((BYTES += length(BODY)) > 200000 || BODY ~ /^[^[]*"continue":"/) exit 3
  if (verb == "fetch") {
    while ((bare = without_managers(BODY)) != BODY) BODY = bare
    print BODY
    return
  }
  count = parse_objects(BODY, objects)
  for (i = 1; i <= count; i++) print_row(objects[i])
}

BEGIN {
  if (verb == "apply") printf "" >error_file()
  json_skip("fieldsV1")
}

# As kubectl would print it.
sub(/^[Ww]arning: 299 [^ ]+ /, "") { print "Warning: " field(json_parse("[" $0 "]"), 0) >error_file() }
/^[{]"(kind|apiVersion)":".*[}]$/ { BODY = $0 }

$1 == "status" {
  if ($2 ~ /^20[012]$/ && BODY != "") take_body()
  else if (!is_absent($2) || verb == "skim" || verb == "apply") exit 3
  BODY = ""
  answers++
}

END { if (!answers) exit 3 }
