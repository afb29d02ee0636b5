#!/bin/sh
# Registers this machine with Rancher, in each of the roles that $ROLES lists.

set --
for role in $ROLES; do set -- "$@" "--$role"; done

docker run --detach --privileged --restart=unless-stopped --net=host \
  --volume /etc/kubernetes:/etc/kubernetes --volume /var/run:/var/run \
  "$AGENT_IMAGE" --server "$RANCHER_URL" --token "$REGISTRATION_TOKEN" "$@"
