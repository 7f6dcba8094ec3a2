# shellcheck shell=bash
# A Bazel registry in a folder, made of the `modules` part. There is one source for each module, so the
# registry offers that source under whatever version a MODULE.bazel asks for.

# requested_modules FILE...: prints "NAME VERSION" for each bazel_dep and single_version_override.
requested_modules() {
  perl -0ne '
    while (/^(?:bazel_dep|single_version_override)\(([^)]*)\)/mg) {
      my $arguments = $1;
      print "$1 $2\n" if "$arguments $arguments" =~ /\b(?:module_)?name\s*=\s*"([\w.-]+)".*?\bversion\s*=\s*"([\w.+-]+)"/s;
    }' "$@" | sort -u
}

# offer_module MODULES REGISTRY NAME VERSION
offer_module() {
  local source=$1/$3 entry=$2/modules/$3/$4 draft repo_name
  [[ -d $source && ! -d $entry ]] || return 0
  mkdir -p "${entry%/*}"
  draft=$(mktemp -d "$entry.XXXXXX")
  repo_name=$(perl -0ne 'print $1 if /^module\([^)]*repo_name\s*=\s*"(\w+)"/m' "$source/MODULE.bazel")
  {
    echo "module(name = \"$3\", version = \"$4\", repo_name = \"${repo_name:-$3}\")"
    perl -0pe 's/^module\([^)]*\)//m' "$source/MODULE.bazel"
  } >"$draft/MODULE.bazel"
  echo "{\"type\": \"local_path\", \"path\": \"$3\"}" >"$draft/source.json"
  # Of two runs at once, the second finds the entry made.
  mv -T "$draft" "$entry" 2>/dev/null || rm -r "$draft"
}

# local_registry MODULES FILE...: prints the registry's folder, after adding what the modules themselves and
# the given MODULE.bazel files ask for.
local_registry() {
  local modules=$1 registry=$1/.registry name version
  shift
  mkdir -p "$registry"
  if [[ ! -e $registry/bazel_registry.json ]]; then
    echo '{"module_base_path": ".."}' >"$registry/bazel_registry.json.$$"
    mv "$registry/bazel_registry.json.$$" "$registry/bazel_registry.json"
  fi
  # Bazel's local_config_platform, which has no file to read, asks for this one.
  offer_module "$modules" "$registry" platforms 0.0.7
  while read -r name version; do
    offer_module "$modules" "$registry" "$name" "$version"
  done < <(requested_modules "$modules"/*/MODULE.bazel "$@")
  echo "$registry"
}
