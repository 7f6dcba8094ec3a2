#!/usr/bin/env bash
# The program of a hip_test that has a script. It starts in the runfiles, whose files are links to the user's own,
# so the commands get copies to write to.
set -euo pipefail

package=. start=. copies=() links=() library_folders=() commands=()
# The rule's values go here.

stage=$(mktemp -d "${TEST_TMPDIR:-${TMPDIR:-/tmp}}/script.XXXXXX")
trap 'rm -rf "$stage"' EXIT

# place COMMAND FROM TO...
place() {
  local command=$1
  while (($# > 1)); do
    [[ -d $stage/${3%/*} || $3 != */* ]] || mkdir -p "$stage/${3%/*}"
    $command "$PWD/$2" "$stage/$3"
    shift 2
  done
}
place "cp -RLf" "${copies[@]}"
chmod -R u+w "$stage"
place "ln -sf" "${links[@]}"

# Unlike a program, a module that is loaded through a link looks for its libraries beside the link.
for folder in "${library_folders[@]}"; do
  export LD_LIBRARY_PATH=$PWD/$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
done

# shellcheck disable=SC2016 # The name is replaced as text, so that it works inside any quotes.
placeholder='${PACKAGE}'
for name in $(compgen -e); do
  [[ ${!name} != *"$placeholder"* ]] || export "$name=${!name//"$placeholder"/"$stage/$package"}"
done

mkdir -p "$stage/$start"
cd "$stage/$start"
for command in "${commands[@]}"; do
  bash -c "${command//"$placeholder"/"$stage/$package"}"
done
