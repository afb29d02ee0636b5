# shellcheck shell=sh
# The step that ends an apply.

# Prints the table that ends an apply.
action_summary() {
  find_steps
  set -- "$KEPT"/results/*
  [ -e "$1" ] || set --
  cat ${1+"$@"} /dev/null | program base/summary - "$KUBE_INSTALL_TABLE"
}

# Terraform runs no provisioner of a resource that has left the code. It does destroy the summary of the apply before.
action_name_dropped_scripts() {
  [ -n "${KUBE_INSTALL_TEARDOWNS-}" ] || return 0
  find_steps
  program base/dropped-scripts "$KUBE_INSTALL_TABLE"
}
