#!/bin/sh
# The helper behind the line (base/sharing.sh). While it serves, FOLDER/open exists; FOLDER/tried, once that is known.
#
#   sh proxy.sh CLIENT FOLDER SEAT
set -u

CLI=$1 proxy_folder=$2 proxy_seat=$3
# shellcheck source=lib/shell/kube/client.sh
. "$KUBE_INSTALL_RUNTIME/kube/client.sh"
echo "$$" >"$proxy_folder/pid" && [ -d "$proxy_folder/seats" ] || exit

# Without the server's path in front, a gateway would choose another cluster. So might a client that has missed a part
# of its kubeconfig, which may be in the folder of the step that started it. That goes only after its seat.
(kube_exec proxy --unix-socket "$proxy_folder/socket" --append-server-path) | {
  if read -r _ && [ -e "$proxy_seat" ]; then true >"$proxy_folder/open"; fi
  true >"$proxy_folder/tried"
  while read -r _; do :; done
}
rm -f "$proxy_folder/open" "$proxy_folder/pid"
