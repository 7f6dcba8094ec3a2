# shellcheck shell=bash
# How recipes get packages: from conda-forge, Debian and Go modules, each through its ordinary client and
# the machine's own settings. A recipe runs in a scratch folder, with its output going to a log.
# A cached part does not depend on this file. If a change here alters what a part holds, change its recipe too.

# shellcheck source=tools/provision/cache.sh
source "$RULES_HIP_ROOT/tools/provision/cache.sh"

# progress TEXT: a line that the user sees.
progress() { say "  $*" 2>&3; }

# conda_install PREFIX [OPTION...] PACKAGE...
conda_install() {
  local prefix=$1 client
  shift
  client=$(command -v micromamba || command -v mamba || command -v conda) ||
    die "none of micromamba, mamba and conda is on PATH, and one is needed to get $*. Install micromamba."
  progress "conda-forge: $*"
  MAMBA_ROOT_PREFIX=$CACHE/conda CONDA_PKGS_DIRS=$CACHE/conda/pkgs \
    "$client" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

debian_mirror() {
  local mirror=${RULES_HIP_DEBIAN_MIRROR:-}
  # shellcheck disable=SC2016 # The $(...) are apt's own fields.
  [[ -n $mirror ]] || mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' |
    awk '/\/debian\/?$/ && !found++')
  [[ -n $mirror ]] || die "apt knows no Debian mirror on this machine. Set RULES_HIP_DEBIAN_MIRROR to the URL of one."
  echo "$mirror"
}

# debian_apt "SUITE..." ARGUMENT...: apt-get on private lists of those suites, as if nothing were installed.
debian_apt() {
  local suites=$1 state suite mirror archive
  shift
  need apt-get "bazelw takes ROCm and Bazel's modules from Debian. Install those yourself, or use a Debian machine."
  state=$PWD/apt-${suites// /-}
  if [[ ! -e $state/apt.conf ]]; then
    mirror=$(debian_mirror)
    mkdir -p "$state"/{lists/partial,cache/archives/partial,none}
    : >"$state/status"
    for suite in $suites; do
      # Security updates are a second archive beside the mirror.
      [[ $suite == *-security ]] && archive=${mirror%/}-security || archive=$mirror
      echo "deb [arch=amd64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive $suite main"
    done >"$state/sources.list"
    cat >"$state/apt.conf" <<END
Dir::Etc::SourceList "$state/sources.list";
Dir::Etc::SourceParts "$state/none";
Dir::Etc::PreferencesParts "$state/none";
Dir::State::Lists "$state/lists";
Dir::State::status "$state/status";
Dir::Cache "$state/cache";
Dir::Cache::pkgcache "pkgcache.bin";
Dir::Cache::srcpkgcache "srcpkgcache.bin";
Acquire::Languages "none";
Acquire::Retries "3";
APT::Sandbox::User "$(id -un)";
Debug::NoLocking "true";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
    apt-get -c "$state/apt.conf" --error-on=any update >&2
  fi
  mkdir -p debs
  (cd debs && apt-get -c "$state/apt.conf" "$@")
}

# debian_unpack FOLDER "SUITE..." PACKAGE...: unpacks the packages, without their dependencies, each from
# the first suite that has it. The versions are recorded in FOLDER/packages.txt, since suites move.
debian_unpack() {
  local folder=$1 suites=$2
  shift 2
  progress "Debian ${suites%% *}: $# packages"
  debian_apt "$suites" --target-release "${suites%% *}" download "$@"
  mkdir -p "$folder"
  (cd debs && printf '%s\n' *.deb) >>"$folder/packages.txt"
  printf '%s\0' debs/*.deb | xargs -0 -P "$(nproc)" -I {} dpkg-deb --extract {} "$folder"
  rm -r debs
}

# debian_closure "SUITE..." PACKAGE...: prints the packages and all that they depend on.
debian_closure() {
  local suites=$1
  shift
  debian_apt "$suites" --simulate --no-install-recommends install "$@" | awk '$1 == "Inst" { print $2 }'
}

# debian_llvm FOLDER MAJOR: Debian 12's clang, lld and LLVM tools, which run on that release and later ones.
debian_llvm() {
  local folder=$1 major=$2 library
  debian_unpack "$folder" "bookworm bookworm-security" "clang-$major" "clang-tools-$major" "lld-$major" "llvm-$major" \
    "llvm-$major-linker-tools" "libllvm$major" "libclang-cpp$major" "libclang-common-$major-dev" \
    "libclang-rt-$major-dev" libedit2 libbsd0 libmd0 libffi8 libz3-4 libxml2 libicu72 libpfm4
  # The programs look in their own ../lib; installed, they would find these in the system's folder.
  for library in "$folder"/usr/lib/x86_64-linux-gnu/lib{LLVM,clang-cpp,edit,bsd,md,ffi,z3,xml2,icuuc,icudata,pfm}.so.*; do
    if [[ -e $library && ! -e $folder/usr/lib/llvm-$major/lib/${library##*/} ]]; then
      ln -sf "../../x86_64-linux-gnu/${library##*/}" "$folder/usr/lib/llvm-$major/lib/"
    fi
  done
  "$folder/usr/lib/llvm-$major/bin/clang" --version
}

# go_module FOLDER MODULE@VERSION: a writable copy of a Go module.
go_module() {
  local source
  progress "Go module: $2"
  source=$(GOWORK=off GOFLAGS=-mod=mod go mod download -json "$2" | sed -n 's/^[[:space:]]*"Dir": "\(.*\)",$/\1/p')
  cp -r --no-preserve=mode "$source" "$1"
  # Module archives do not keep run bits.
  find "$1" \( -name '*.sh' -o -name '*.bash' \) -exec chmod +x {} +
}
