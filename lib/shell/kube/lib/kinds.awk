# What the runtime knows about kinds. A "type" is Kind.group, or the bare Kind in the core group.
#
# Offers: make_type type_of name_of namespace_of uid_of kind_in group_in type_argument has_trait is_built_in is_workload
#   holds_data tier_of scope_of_kind is_crd is_too_many_to_name describe_key command_in options_for

function make_type(api_version, kind,    slash) {
  slash = index(api_version, "/")
  return slash ? kind "." substr(api_version, 1, slash - 1) : kind
}

function type_of(object) { return make_type(field(object, "apiVersion"), field(object, "kind")) }
function name_of(object) { return field(object, "metadata.name") }
function namespace_of(object) { return field(object, "metadata.namespace") }
function uid_of(object) { return raw_field(object, "metadata.uid") }

function kind_in(type) {
  sub(/\..*/, "", type)
  return type
}

function group_in(type) { return index(type, ".") ? substr(type, index(type, ".") + 1) : "" }

# A type as kubectl takes it. A bare Kind could be taken for one of the same name in another group.
function type_argument(type) { return index(type, ".") ? type : type ".v1." }

# A cell of the type's row in kinds.tsv, or else of its group's, or else of the row for all other kinds.
function kind_cell(type, column,    i) {
  if (!KIND_COUNT) for (i = KIND_COUNT = read_table("kinds.tsv", KIND_CELL); i > 0; i--) KIND_ROW[KIND_CELL[i, 1]] = i
  if (!(type in KIND_ROW)) type = index(type, ".") ? "*." group_in(type) : "*"
  return KIND_CELL[KIND_ROW[type in KIND_ROW ? type : "*.*"], column]
}

function has_trait(type, trait) { return index("," kind_cell(type, 6) ",", "," trait ",") > 0 }
function is_built_in(type) { return has_trait(type, "built-in") }
function is_workload(type) { return has_trait(type, "workload") }
function holds_data(type) { return has_trait(type, "data") }
function rank_of(type) { return kind_cell(type, 4) + 0 }
function tier_of(type) { return kind_cell(type, 5) + 0 }

# "namespace" or "cluster"; "-" where only the cluster knows.
function scope_of_kind(type) { return kind_cell(type, 2) }

function is_crd(type) { return type == "CustomResourceDefinition.apiextensions.k8s.io" }

# kubectl gets objects by name at five a second, after the first ten. A list of all CRDs is larger than any other.
function is_too_many_to_name(type, count) { return count > (is_crd(type) ? 30 : 10) }

# "Deployment tools/web". Tables write "-" for no namespace.
function describe_key(type, namespace, name) {
  if (type == "@helm") type = "Helm release"
  if (starts_with(type, "@operator")) type = type == "@operator" ? "ClusterServiceVersion" : "OperatorGroup"
  return kind_in(type) " " (namespace == "" || namespace == "-" ? "" : namespace "/") name
}

# The start of a command that the user can paste.
function command_in(namespace) {
  return plan("cluster.cli") (plan("cluster.context") == "" ? "" : " --context " plan("cluster.context")) \
    (namespace == "" || namespace == "-" ? "" : " -n " namespace)
}

# The per-object options of the step (objectOptions) that match an object, as one flat value.
function options_for(type, namespace, name,    i, at, options) {
  for (i = plan("objectOptions.#") - 1; i >= 0; i--) {
    at = "objectOptions." i
    if (plan(at ".kind") != kind_in(type)) continue
    if (plan(at ".name") != "" && plan(at ".name") != name) continue
    if (plan(at ".namespace") != "" && plan(at ".namespace") != namespace) continue
    options = options subtree(plan(".flat"), at)
  }
  return options
}
