# shellcheck shell=bash
# The cache of provided parts. A part is a recipe, parts/NAME.sh, that fills the folder given as its argument.

CACHE=${RULES_HIP_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/rules_hip}
[[ $CACHE == /* ]] || CACHE=$PWD/$CACHE
export RULES_HIP_CACHE=$CACHE RULES_HIP_ROOT

say() { printf 'bazelw: %s\n' "$*" >&2; }

die() {
  say "error: $*"
  exit 1
}

# need PROGRAM FIX
need() { command -v "$1" >/dev/null || die "$1 is not on PATH. $2"; }

known_parts() {
  local recipe names=()
  for recipe in "$RULES_HIP_ROOT"/tools/provision/parts/*.sh; do names+=("$(basename "$recipe" .sh)"); done
  echo "${names[*]}"
}

# part_folder NAME: the folder's name holds a digest of the recipe, so a changed recipe gets a new folder
# and checkouts of different releases can share the cache. The files on its "# Reads:" line count too.
part_folder() {
  local recipe=$RULES_HIP_ROOT/tools/provision/parts/$1.sh digest reads
  [[ -f $recipe ]] || die "there is no part named '$1'. The parts are: $(known_parts)"
  read -ra reads <<<"$(sed -n 's/^# Reads: //p' "$recipe")"
  digest=$(cd "$RULES_HIP_ROOT" && find "tools/provision/parts/$1.sh" "${reads[@]}" -type f | LC_ALL=C sort | xargs -d '\n' cat | sha256sum)
  echo "$CACHE/$1-${digest:0:8}"
}

is_provided() { [[ -e $(part_folder "$1").done ]]; }

# provide NAME: prints the part's folder.
# A part is built in place, because conda prefixes cannot move. Only the marker, written last and under the
# lock, makes it count: the remains of an interrupted run are deleted by the next one.
provide() {
  local folder
  folder=$(part_folder "$1") || exit
  if [[ ! -e $folder.done ]]; then
    need flock "Install util-linux."
    mkdir -p "$CACHE" 2>/dev/null && [[ -w $CACHE ]] ||
      die "cannot write to the cache folder $CACHE. Set RULES_HIP_CACHE to a folder of yours."
    (
      flock -n 9 || {
        say "waiting for another bazelw that is providing $1"
        flock 9
      }
      [[ -e $folder.done ]] || run_recipe "$1" "$folder"
    ) 9>"$folder.lock" || exit
  fi
  echo "$folder"
}

run_recipe() {
  local name=$1 folder=$2 start=$SECONDS
  say "providing $name in $folder"
  rm -rf "$folder" "$folder.work"
  mkdir -p "$folder.work"
  if ! (cd "$folder.work" && bash -euo pipefail "$RULES_HIP_ROOT/tools/provision/parts/$name.sh" "$folder") \
    3>&2 >"$folder.log" 2>&1 </dev/null; then
    tail -n 15 "$folder.log" >&2
    die "could not provide $name. The whole log is $folder.log; run the command again to retry."
  fi
  rm -rf "$folder.work"
  touch "$folder.done"
  say "provided $name in $((SECONDS - start)) s"
}
