# shellcheck shell=bash
# Sourced by the checks that read files which are not ours to put in the repository.

# Ends the check as left out if the folder $SHARED does not exist. If it does, it must hold the path $1.
need_outside() {
  if [ ! -d "$SHARED" ]; then
    echo "left out: it needs $1 in a folder that SHARED names, and there is no $SHARED" >&2
    exit 77
  fi
  [ -e "$SHARED/$1" ] || { echo "$SHARED has no $1" >&2 && exit 1; }
}
