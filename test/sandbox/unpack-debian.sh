#!/bin/sh
# Downloads Debian packages and unpacks them into a folder. The machine's own package lists are only read.
#
#   unpack-debian.sh FOLDER PACKAGE...
set -eu

folder=$1
shift
work=$folder/download
mkdir -p "$work/lists/partial"
cd "$work"

private_apt() {
  apt-get -qq -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" "$@"
}

if ! apt-get -qq download "$@"; then # The machine's lists are missing or stale.
  private_apt update
  private_apt download "$@"
fi
for package in ./*.deb; do dpkg -x "$package" "$folder"; done
cd "$folder"
rm -rf "$work"
