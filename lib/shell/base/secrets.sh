# shellcheck shell=sh
# Hands secrets to a destroy provisioner, which can read nothing but its own resource, whose input Terraform prints.
# A "key" resource holds them in sensitive triggers. It is destroyed just before its owner, and leaves them in a file.

secrets_file() { echo "$KEPT/$(setting key).secrets"; }

action_leave_secrets() {
  (umask 077 && mkdir -p "$KEPT" && cat "$WORK/secrets.json" >"$(secrets_file)") ||
    fail KI007 'passing on the credentials' "cannot write to $KEPT" 'make that folder writable'
}

action_forget_secrets() { rm -f "$(secrets_file)"; }

# The file stays until the owner's last action, so that a destroy that failed can be run again.
recover_secrets() {
  flag keyed || return 0
  if [ -r "$(secrets_file)" ]; then
    take_secrets "$(secrets_file)"
  elif [ -z "${KUBE_INSTALL_KUBECONFIG-}${KUBE_INSTALL_SKIP_REMOVAL-}" ]; then
    fail KI109 'reading the credentials' \
      'an earlier destroy took them out of the state, and its working folder is not this one' \
      'set KUBE_INSTALL_KUBECONFIG to a kubeconfig for the cluster, or apply and then destroy'
  fi
}
