#!/bin/sh
# Runs a command as the user nobody, in a fresh copy of the tracked files, with a home and a cache of its own.
#
#   as-nobody.sh COMMAND...     as root
set -eu
cd "$(dirname "$0")/.."

home=$(mktemp -d /tmp/nobody.XXXXXX)
trap 'rm -rf "$home"' EXIT
trap 'exit 1' HUP INT TERM

as_nobody() {
  setpriv --reuid=nobody --regid=nogroup --clear-groups \
    env -u KUBE_INSTALL_CACHE -u KUBE_INSTALL_NODE -u KUBE_INSTALL_CRDS -u MAMBA_ROOT_PREFIX -u CONDA_PKGS_DIRS \
    -u XDG_CACHE_HOME -u XDG_CONFIG_HOME -u npm_config_cache -u TMPDIR \
    HOME="$home" USER=nobody LOGNAME=nobody PATH="$home/bin:$PATH" "$@"
}

# Root's Node.js and micromamba may be under a folder that others cannot enter.
lend_programs() {
  for program in node micromamba; do
    if path=$(command -v "$program") && ! as_nobody test -x "$path"; then cp "$path" "$home/bin/"; fi
  done
  if ! as_nobody test -x "$(command -v npm)"; then
    cp -R "$(dirname "$(realpath "$(command -v npm)")")/.." "$home/npm"
    ln -s "$home/npm/bin/npm-cli.js" "$home/bin/npm"
  fi
}

mkdir "$home/bin" "$home/project"
git ls-files -z | tar --null --files-from=- -cf - | tar -C "$home/project" -xf -
lend_programs
chown -R nobody:nogroup "$home"
cd "$home/project"
as_nobody "$@"
