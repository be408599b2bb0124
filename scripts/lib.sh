# shellcheck shell=bash
# What the scripts share. Their messages go to standard error, to keep standard output for results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cache=${XDG_CACHE_HOME:-$HOME/.cache}/edgeprob
python=${PYTHON:-/usr/bin/python3}
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}

# The scripts of the plugins compile copies of the checkout, which ccache then answers from its own build.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

libraries=(
  libboost-dev libboost-iostreams-dev libtbb-dev libhwy-dev libeigen3-dev libcli11-dev nlohmann-json3-dev
  libfmt-dev libpng-dev libpugixml-dev libcsv-dev libutf8proc-dev libgraphviz-dev zlib1g-dev libhnswlib-dev
)
build_packages=(g++ cmake ninja-build pkg-config "${libraries[@]}")

say() { echo "edgeprob: $*" >&2; }

fail() {
  say "$@"
  exit 1
}

# Refuses a release of Debian or Ubuntu, or of a system made from one, whose libraries are too old.
check_system() (
  local file=${EDGEPROB_OS_RELEASE:-/etc/os-release} too_old=0
  local ID='' VERSION_ID='' PRETTY_NAME='this system' UBUNTU_CODENAME='' DEBIAN_CODENAME='' VERSION_CODENAME=''
  [[ -r $file ]] || return 0
  # shellcheck source=/dev/null
  source "$file"
  case $ID:$VERSION_ID in
    debian:[0-9]*) too_old=$((${VERSION_ID%%.*} < 12)) ;;
    ubuntu:[0-9]*) too_old=$((${VERSION_ID%%.*} < 24)) ;;
  esac
  case ${UBUNTU_CODENAME:-${DEBIAN_CODENAME:-$VERSION_CODENAME}} in
    stretch | buster | bullseye | xenial | bionic | focal | jammy) too_old=1 ;;
  esac
  ((!too_old)) || fail "the libraries of $PRETTY_NAME are too old: edgeprob needs Debian 12, Ubuntu 24.04 or later." \
    "Nothing was installed. docs/install.md shows how to build with conda-forge's libraries instead."
)

# Installs those of the named Debian or Ubuntu packages that are missing.
need_packages() {
  check_system || exit
  if ! command -v dpkg-query >/dev/null; then
    say "this is not Debian or Ubuntu, so install the equivalents of these yourself: $*"
    return
  fi
  local installed package missing=() as_root=()
  installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "ask an administrator to install ${missing[*]}"
    as_root=(sudo)
  fi
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Prints the folder of an environment that holds a tool which Debian lacks, and makes it the first time: from
# conda-forge if there is micromamba, which needs no Python index, and otherwise by pip.
# usage: folder=$(tool_folder REQUIREMENT)
tool_folder() {
  local folder version
  version=$(python_version) || exit
  folder=$cache/${1//[^[:alnum:].-]/_}-python$version
  if [[ ! -f $folder/complete ]]; then
    tool_from_conda "$folder" "$1" "python=$version" || tool_from_pip "$folder" "$1" ||
      fail "could not install $1: that takes pip with a package index, or micromamba with conda-forge"
    touch "$folder/complete"
  fi
  echo "$folder"
}

tool_from_conda() {
  command -v micromamba >/dev/null || return
  say "installing $2 from conda-forge into $1"
  rm -rf "$1"
  conda_forge create "$@"
}

tool_from_pip() {
  need_packages python3-venv
  say "installing $2 by pip into $1"
  "$python" -m venv --clear "$1" >&2 && "$1/bin/python" -m pip install --quiet "$2" >&2 </dev/null
}

# usage: conda_forge create|update FOLDER ARGUMENT...
conda_forge() { micromamba "$1" -q -y --override-channels -c conda-forge -p "${@:2}" >&2 </dev/null; }

python_version() { "$python" -c 'import sysconfig; print(sysconfig.get_python_version())'; }

# Configures a build folder of the checkout, through ccache where that is installed.
# usage: configure FOLDER CMAKE_OPTION...
configure() {
  local folder=$root/$1 generator=() launcher=()
  shift
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  command -v ccache >/dev/null && launcher=(-DCMAKE_CXX_COMPILER_LAUNCHER=ccache)
  cmake -S "$root" -B "$folder" --log-level=WARNING "${generator[@]}" "${launcher[@]}" "$@" >&2 </dev/null
}

# usage: build FOLDER [TARGET...]
build() {
  local folder=$root/$1
  shift
  cmake --build "$folder" --parallel "$jobs" ${1+--target "$@"} >&2 </dev/null
}

# usage: run_ctest FOLDER CTEST_OPTION...
run_ctest() { ctest --test-dir "$root/$1" --output-on-failure --no-tests=error --parallel "$jobs" "${@:2}"; }

need_test_packages() {
  need_packages "${build_packages[@]}" git ccache libboost-test-dev libboost-mpi-dev openmpi-bin \
    python3-{numpy,scipy,pandas,networkx,igraph}
}
