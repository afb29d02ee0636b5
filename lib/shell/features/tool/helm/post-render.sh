#!/bin/sh
# Helm's post-renderer: patches the objects on standard input with the kustomization that patches.sh has prepared.
cd "$KUBE_INSTALL_PATCHES" && cat >rendered.yaml && exec "$KUBE_INSTALL_CLIENT" kustomize .
