# shellcheck shell=sh
# What the operator rules ask for beyond objects.

# task_package NAMESPACE PACKAGE: a get by name would return only the first catalog's.
task_package() {
  kube_in "$1" get packagemanifests.packages.operators.coreos.com --field-selector "metadata.name=$2" \
    -o "go-template=$(cat "$RUNTIME/features/operator/package.tmpl")"
}

# task_packages NAMESPACE: a row for each package of each catalog. The answer behind it can be tens of megabytes.
task_packages() {
  packages_row='{.status.catalogSourceNamespace}/{.status.catalogSource}{"\t"}{.metadata.name}{"\n"}'
  kube_within 60 --namespace "$1" get packagemanifests.packages.operators.coreos.com \
    -o "jsonpath={range .items[*]}$packages_row{end}"
}

task_crd_owners() {
  kube_within 60 get clusterserviceversions.operators.coreos.com --all-namespaces --selector '!olm.copiedFrom' \
    -o "go-template=$(cat "$RUNTIME/features/operator/crd-owners.tmpl")"
}

# task_merge_patch NAMESPACE TYPE/NAME PATCH SUBRESOURCE
task_merge_patch() {
  case $4 in
  -) kube_in "$1" patch "$2" --field-manager "$MANAGER-olm" --type merge --patch "$3" ;;
  *) kube_in "$1" patch "$2" --field-manager "$MANAGER-olm" --type merge --patch "$3" --subresource "$4" ;;
  esac
}

# task_delete_all TYPE: the custom resources of a CRD that is about to be deleted.
task_delete_all() {
  kube_in '*' delete "$1" --all --wait=false
}
