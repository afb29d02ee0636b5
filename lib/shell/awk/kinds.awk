# What the runtime knows about kinds. A "type" is Kind.group, or the bare Kind in the core group.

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

function is_built_in(type) {
  return group_in(type) ~ /^(apps|batch|policy|autoscaling|extensions)?$/ || group_in(type) ~ \
    /^(admissionregistration|apiextensions|apiregistration|certificates|coordination|discovery|events|flowcontrol\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage)\.k8s\.io$/
}

function is_crd(type) { return type == "CustomResourceDefinition.apiextensions.k8s.io" }

# OLM v1 deletes an extension's CRDs with it.
function holds_data(type) {
  return is_crd(type) || among(type, "Namespace PersistentVolumeClaim PersistentVolume ClusterExtension.olm.operatorframework.io")
}

# As far as that is known without asking the cluster.
function has_no_namespace(type) {
  if (holds_data(type)) return type != "PersistentVolumeClaim"
  return is_built_in(type) && kind_in(type) ~ /^Cluster|(Configuration|Class|APIService|CSIDriver)$/
}

# kubectl gets objects by name at five a second, after the first ten. A list of all CRDs is larger than any other.
function is_too_many_to_name(type, count) { return count > (is_crd(type) ? 30 : 10) }

function is_workload(type) {
  return among(type, "Pod Deployment.apps StatefulSet.apps DaemonSet.apps ReplicaSet.apps Job.batch CronJob.batch " \
    "ReplicationController DeploymentConfig.apps.openshift.io")
}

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
