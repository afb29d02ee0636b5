#!/bin/sh
# Writes the sandbox's container images, which hold only a static busybox, as archives for `ctr images import`.
#
#   images.sh BUSYBOX FOLDER
set -eu

busybox=$1
folder=$2

write_layer() {
  mkdir root root/bin root/etc root/tmp
  chmod 1777 root/tmp
  cp "$busybox" root/bin/busybox
  "$busybox" --list | while read -r applet; do
    [ "$applet" = busybox ] || ln -s busybox "root/bin/$applet"
  done
  tar -C root --owner=0 --group=0 -cf layer.tar bin etc tmp
}

write_image() { # NAME TAGS COMMAND, the last two as JSON lists
  cat >config.json <<JSON
{"architecture": "$(dpkg --print-architecture)", "os": "linux", "config": {"Cmd": $3, "Env": ["PATH=/bin"]},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$(sha256sum layer.tar | cut -d ' ' -f 1)"]}}
JSON
  printf '[{"Config": "config.json", "RepoTags": %s, "Layers": ["layer.tar"]}]\n' "$2" >manifest.json
  tar -cf "$folder/$1.tar" manifest.json config.json layer.tar
}

umask 022
mkdir -p "$folder/work"
cd "$folder/work"
write_layer
write_image pause '["local.test/pause:1"]' '["/bin/sh", "-c", "trap exit TERM; sleep 2147483647 & wait"]'
write_image box '["local.test/box:1", "local.test/box:2"]' '["/bin/sh"]'
cd "$folder"
rm -rf work
