# shellcheck shell=bash
# shellcheck disable=SC2034 # tools/dev reads toolchain_options.
# Finds or sets up the toolchain for tools/dev. Progress goes to standard error.
#
# Each use_* function puts a toolchain on PATH and sets `toolchain_options` to
# the CMake options that select it.

: "${root:?}"
toolchain=${FABC_TOOLCHAIN:-$root/.toolchain}
toolchain_options=()

die() {
  echo "tools/dev: $*" >&2
  exit 2
}

conda_client() {
  type -P micromamba || type -P mamba || type -P conda ||
    type -P "${MAMBA_EXE:-${CONDA_EXE:-}}"
}

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# The copy of environment.yml is written last, so it marks a complete toolchain.
# A folder named by FABC_TOOLCHAIN may be shared, so it is never made anew.
conda_toolchain_is_ready() {
  if [[ -n ${FABC_TOOLCHAIN:-} ]]; then
    [[ -f $toolchain/environment.yml ]]
  else
    cmp -s "$root/tools/environment.yml" "$toolchain/environment.yml"
  fi
}

create_conda_toolchain() {
  local client
  client=$(conda_client) || die "this command needs micromamba, mamba or conda"
  echo "tools/dev: setting up the toolchain in $toolchain" >&2
  [[ -n ${FABC_TOOLCHAIN:-} ]] || rm -rf "$toolchain"
  local create=(env create)
  [[ $client != *micromamba ]] || create=(create)
  # Left alone, conda would mix in packages of its default channel.
  CONDA_CHANNELS=conda-forge CONDA_CHANNEL_PRIORITY=strict \
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$client" "${create[@]}" --quiet \
    --prefix "$toolchain" --file "$root/tools/environment.yml" >&2 </dev/null
  cp "$root/tools/environment.yml" "$toolchain/environment.yml"
}

use_conda() {
  conda_toolchain_is_ready || create_conda_toolchain
  PATH=$toolchain/bin:$PATH
  export CONDA_PREFIX=$toolchain
  [[ -d $toolchain/var/licences ]] || python3 "$root/tools/scripts/licences.py" "$toolchain"
  toolchain_options=(
    "-DCMAKE_C_COMPILER=$toolchain/bin/clang"
    "-DCMAKE_CXX_COMPILER=$toolchain/bin/clang++"
    "-DCMAKE_PREFIX_PATH=$toolchain"
    "-DFABC_PCH_DIR=$toolchain/var/cache/fabc"
  )
}

# Installs what is missing of a group of tools/debian-packages.txt.
install_debian_packages() {
  local group name missing=()
  while read -r group name; do
    if [[ $group == "$1" &&
      $(dpkg-query -Wf '${db:Status-Status}' "$name" 2>/dev/null) != installed ]]; then
      missing+=("$name")
    fi
  done <"$root/tools/debian-packages.txt"
  ((${#missing[@]})) || return 0

  echo "tools/dev: installing ${missing[*]}" >&2
  if ((EUID == 0)); then
    "$root/tools/scripts/apt-install" "${missing[@]}" >&2 </dev/null
  elif type -P sudo >/dev/null; then
    sudo "$root/tools/scripts/apt-install" "${missing[@]}" >&2
  else
    die "as root, run: apt-get install ${missing[*]}"
  fi
}

use_debian() {
  is_debian_12 || die "this configuration is built from Debian 12's packages"
  install_debian_packages build
  PATH=/usr/bin:/bin:$PATH
  toolchain_options=(
    -DCMAKE_C_COMPILER=/usr/bin/gcc
    -DCMAKE_CXX_COMPILER=/usr/bin/g++
    -DCMAKE_PREFIX_PATH=/usr/lib/llvm-22
  )
}

use_best_toolchain() {
  if [[ ${FABC_TOOLCHAIN:-} == debian ]]; then
    use_debian
  elif conda_toolchain_is_ready || conda_client >/dev/null; then
    use_conda
  elif is_debian_12; then
    use_debian
  else
    die "no toolchain. Install micromamba, mamba or conda and run this again.
Or build with plain CMake 3.25, given a C++20 compiler, LLVM 22, ANTLR 4 with its
C++ runtime, fmt, libzip, expat and libharu: see docs/development.md."
  fi
}
