# shellcheck shell=sh
# Requests for a path of the API. A gateway such as Rancher's chooses the cluster by a path in the server's address, and
# before 1.34 kubectl leaves that out of a raw request.
#
# Offers: kube_raw find_api_prefix

# kube_raw VERB PATH ARGUMENTS...
kube_raw() {
  find_api_prefix || return
  raw_verb=$1 raw_path=$2
  shift 2
  kube "$raw_verb" --raw "$API_PREFIX$raw_path" ${1+"$@"}
}

# Fails as a call to the cluster does, if it cannot tell yet.
find_api_prefix() {
  [ -z "${API_PREFIX+set}" ] || return 0
  # Inside a pod there may be no kubeconfig.
  kube config view --minify -o 'jsonpath={.clusters[0].cluster.server}' ||
    grep -q 'current-context must exist' "$ERR" || return 1
  prefix_found=$(sed 's|^[a-z]*://||; s|^[^/]*||; s|/*$||' "$OUT")
  if [ -n "$prefix_found" ] && ! { kube get --raw "$prefix_found/version" && grep -q gitVersion "$OUT"; }; then
    classify
    case $ERROR_CLASS in unreachable | unauthorized) return 1 ;; esac
    prefix_found=
  fi
  API_PREFIX=$prefix_found
}
