# shellcheck shell=bash
# What the scripts share. Their messages go to standard error, to keep standard output for results.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# The scripts of the plugins compile copies of the checkout, which ccache then answers from its own build.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

build_packages=(
  g++ cmake ninja-build pkg-config
  libboost-dev libboost-iostreams-dev libtbb-dev libhwy-dev libeigen3-dev libcli11-dev nlohmann-json3-dev
  libfmt-dev libpng-dev libpugixml-dev libcsv-dev libgraphviz-dev zlib1g-dev
)

say() { echo "edgeprob: $*" >&2; }

fail() {
  say "$@"
  exit 1
}

# Installs those of the named Debian or Ubuntu packages that are missing.
need_packages() {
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

# Puts on the PATH the programs of conda-forge packages that Debian lacks, unless the first is there already.
# usage: need_conda_tools PROGRAM PACKAGE...
need_conda_tools() {
  local program=$1 prefix="${XDG_CACHE_HOME:-$HOME/.cache}/edgeprob/$1"
  shift
  command -v "$program" >/dev/null && return
  if [[ ! -x $prefix/bin/$program ]]; then
    command -v micromamba >/dev/null || fail "install $*, or micromamba to fetch it from conda-forge"
    say "installing $* from conda-forge into $prefix"
    micromamba create -q -y -p "$prefix" -c conda-forge "$@" >&2 </dev/null
  fi
  PATH=$PATH:$prefix/bin
}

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
  cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" ${1+--target "$@"} >&2 </dev/null
}

need_test_packages() {
  need_packages "${build_packages[@]}" git ccache libboost-test-dev libboost-mpi-dev openmpi-bin \
    python3-{numpy,scipy,pandas,networkx,igraph}
}
