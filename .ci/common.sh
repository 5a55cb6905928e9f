# Sourced first by every script here. It moves to the top of the checkout, and installs tools.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# One target folder, also for projects outside the workspace, so that dependencies are built once.
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=false

# Where the tools go that do not come from Debian.
tools=${PUZZLES_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/puzzles-ci}

fail() {
    echo "check failed: $*" >&2
    exit 1
}

# step COMMAND...: announces a command and runs it.
step() {
    printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
    "$@"
}

# from_debian PROGRAM PACKAGE...: installs the packages, unless the program is there.
from_debian() {
    command -v "$1" >/dev/null && return
    command -v apt-get >/dev/null || fail "please install $1"
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq --no-install-recommends "${@:2}"
}

# from_conda NAME ARGUMENT...: installs conda-forge packages in a folder of that name, once for
# those arguments, and puts their programs first on the PATH.
from_conda() {
    local prefix=$tools/$1
    if [[ $(cat "$prefix/.installed" 2>/dev/null) != "$*" ]]; then
        command -v micromamba >/dev/null || fail "please install micromamba, to get ${*:2}"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "${@:2}"
        echo "$*" >"$prefix/.installed"
    fi
    PATH=$prefix/bin:$PATH
}

# from_crates CRATE VERSION: builds a program that Debian and conda-forge lack, once, and puts it
# first on the PATH. It is not optimised, since building it takes far longer than running it.
from_crates() {
    local prefix=$tools/$1-$2
    if [[ ! -x $prefix/bin/$1 ]]; then
        cargo install --debug --config 'profile.dev.package."*".opt-level=0' --locked \
            --root "$prefix" --target-dir "$prefix/build" "$1@$2"
        rm -rf "$prefix/build"
    fi
    PATH=$prefix/bin:$PATH
}

# Puts a toolchain on the PATH that has every target of the project: the usual one if rustup can
# add them, else conda-forge's.
cross_toolchain() {
    local targets=(x86_64-pc-windows-msvc aarch64-apple-darwin aarch64-unknown-linux-gnu wasm32-unknown-unknown)
    # The nearest to the project's `rust-version` for which conda-forge has all of those.
    local version=1.90.0
    if [[ -f $tools/rust/.installed ]] || ! RUSTUP_MAX_RETRIES=0 timeout 120 rustup target add "${targets[@]}"; then
        # Without its dependencies, which are a second C compiler.
        targets+=("$(rustc --print host-tuple)")
        targets=("${targets[@]/%/=$version}")
        from_conda rust --no-deps "rust=$version" "${targets[@]/#/rust-std-}"
    fi
}

# The same for one who only needs WebAssembly.
wasm_toolchain() {
    local target=wasm32-unknown-unknown
    [[ -d $(rustc --print target-libdir --target $target) ]] && return
    [[ ! -f $tools/rust/.installed ]] && RUSTUP_MAX_RETRIES=0 rustup target add $target || cross_toolchain
}

# cargo_at LEVEL COMMAND ARGUMENT...: runs Cargo with that `opt-level` in the dev profile, also for
# the engines. Crates that the workspace leaves unoptimised stay so.
cargo_at() {
    local crate settings=(--config "profile.dev.opt-level=$1")
    for crate in $(sed -n 's/\.opt-level = 3//p' Cargo.toml); do
        settings+=(--config "profile.dev.package.$crate.opt-level=$1")
    done
    cargo "$2" "${settings[@]}" "${@:3}"
}
