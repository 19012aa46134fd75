# shellcheck shell=bash
# Installs what the build needs under $TOOLCHAIN, once, and puts it on the PATH. Sourced by ./run.

TOOLCHAIN=${ROOTECHO_TOOLCHAIN:-$ROOT/build/toolchain}

fail() {
  echo "run: $*" >&2
  exit 1
}

# Runs a step unless the file that describes it is unchanged since the step last succeeded.
once_per() {
  local description=$1 stamp=$2
  shift 2
  cmp -s "$description" "$stamp" && return
  "$@"
  cp "$description" "$stamp"
}

find_micromamba() {
  command -v micromamba && return
  local program=$TOOLCHAIN/micromamba platform
  if [[ ! -x $program ]]; then
    case "$(uname -s)-$(uname -m)" in
      Linux-x86_64) platform=linux-64 ;;
      Linux-aarch64) platform=linux-aarch64 ;;
      Darwin-x86_64) platform=osx-64 ;;
      Darwin-arm64) platform=osx-arm64 ;;
      *) fail "micromamba has no release for this system; use Linux, macOS or WSL." ;;
    esac
    curl -fsSL -o "$program" \
      "https://github.com/mamba-org/micromamba-releases/releases/latest/download/micromamba-$platform" 2>/dev/null ||
      fail "could not download micromamba; check the network, or install micromamba and run again."
    chmod +x "$program"
  fi
  echo "$program"
}

create_environment() {
  local description=$1 prefix=$2 micromamba
  micromamba=$(find_micromamba) || exit 1
  echo "Installing the packages of ${description#"$ROOT"/}" >&2
  "$micromamba" create --yes --quiet --root-prefix "${MAMBA_ROOT_PREFIX:-$HOME/.cache/micromamba}" \
    --prefix "$prefix" --file "$description" >&2 ||
    fail "could not install ${description#"$ROOT"/} from conda-forge; check the network and run again."
}

# Unpacks the libraries that are compiled from source. A private package list needs no root.
fetch_debian_sources() {
  local work=$TOOLCHAIN/apt mirror package suite
  # shellcheck disable=SC2016 # apt expands these fields itself
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 -E '/debian/?$') || return 0
  echo "Fetching library sources from Debian" >&2
  rm -rf "$work" && mkdir -p "$work/lists/partial" "$work/cache"
  for suite in trixie forky; do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$work/sources.list"
  local apt=(apt-get -qq "-oDir::Etc::SourceList=$work/sources.list" -oDir::Etc::SourceParts=/dev/null
    "-oDir::State::Lists=$work/lists" "-oDir::Cache=$work/cache" "-oAPT::Sandbox::User=$(id -un)")
  "${apt[@]}" update >&2 || fail "could not read Debian's source lists; check the network and run again."
  while read -r package suite; do
    (cd "$work" && "${apt[@]}" source --download-only "$package/$suite" >/dev/null) ||
      fail "could not fetch the Debian source package $package; check the network and run again."
    rm -rf "$TOOLCHAIN/sources/$package" && mkdir -p "$TOOLCHAIN/sources/$package"
    tar -xf "$work/$package"_*.orig.tar.?z -C "$TOOLCHAIN/sources/$package" --strip-components=1 \
      --exclude=android-project-ant
  done < <(grep -v '^#' "$ROOT/scripts/debian-sources.txt")
  rm -rf "$work"
}

install_node_packages() {
  npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error >&2 ||
    fail "could not install the npm packages; check the network and run again."
}

use_toolchain() {
  export PATH=$TOOLCHAIN/env/bin:$TOOLCHAIN/tools/bin:$ROOT/node_modules/.bin:$PATH
  export ROOTECHO_TOOLCHAIN=$TOOLCHAIN
  export EM_BINARYEN_ROOT=$TOOLCHAIN/tools EM_LLVM_ROOT=$TOOLCHAIN/env/bin EM_NODE_JS=$TOOLCHAIN/env/bin/node
  export EM_CACHE=$TOOLCHAIN/emscripten-cache
  export CCACHE_DIR=$TOOLCHAIN/ccache CCACHE_BASEDIR=$ROOT CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=pch_defines,time_macros CCACHE_DEPEND=1
  if [[ -d $TOOLCHAIN/sources/libsdl2 ]]; then export EMCC_LOCAL_PORTS=sdl2=$TOOLCHAIN/sources/libsdl2; fi
}

install_toolchain() {
  mkdir -p "$TOOLCHAIN"
  once_per "$ROOT/environment.yml" "$TOOLCHAIN/env.stamp" \
    create_environment "$ROOT/environment.yml" "$TOOLCHAIN/env"
  once_per "$ROOT/scripts/tools.yml" "$TOOLCHAIN/tools.stamp" \
    create_environment "$ROOT/scripts/tools.yml" "$TOOLCHAIN/tools"
  # Without Debian's archive, CMake and Emscripten take the same libraries from their makers.
  if command -v apt-get >/dev/null; then
    once_per "$ROOT/scripts/debian-sources.txt" "$TOOLCHAIN/sources.stamp" fetch_debian_sources
  fi
  use_toolchain
  once_per "$ROOT/package-lock.json" "$ROOT/node_modules/.stamp" install_node_packages
}

# The browser tests need real browsers, which only the system's package manager provides.
install_browsers() {
  local missing=() elevate=()
  command -v "${CHROMIUM:-chromium}" >/dev/null || missing+=(chromium)
  if command -v apt-get >/dev/null; then
    command -v firefox-esr >/dev/null || command -v firefox >/dev/null || missing+=(firefox-esr)
    command -v WebKitWebDriver >/dev/null || missing+=(webkit2gtk-driver)
    command -v xvfb-run >/dev/null || missing+=(xvfb xauth libgl1-mesa-dri libegl1 libgles2)
  fi
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || elevate=(sudo)
  { "${elevate[@]}" apt-get -qq update &&
    "${elevate[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install "${missing[@]}"; } >/dev/null 2>&1 ||
    fail "the browser tests need ${missing[*]}; install that (CHROMIUM may name Chromium's program) and run again."
}
