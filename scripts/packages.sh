# shellcheck shell=bash
# The Debian packages that nimber needs, and how to get them. The other scripts read this file.

libraries=(libabsl-dev libcivetweb-dev libcli11-dev libfmt-dev libgmp-dev libhwy-dev nlohmann-json3-dev zlib1g-dev)
build_packages=(g++ cmake libjs-codemirror ninja-build pkg-config "${libraries[@]}")

install_test_packages() {
  local packages=(chromium dpkg-dev faketime file fonts-wqy-microhei gettext git time libgmock-dev libgtest-dev mona parallel pybind11-dev
    python3-dev python3-numpy python3-pytest z3)
  # A Node.js from elsewhere brings its own npm, and would conflict with Debian's.
  command -v npm >/dev/null || packages+=(nodejs npm)
  install_packages "${build_packages[@]}" "${packages[@]}"
}

install_lint_packages() {
  install_packages clang-format-22 clang-tidy-22 mypy shellcheck
}

# Installs those that are missing on Debian 12. Elsewhere it names them, and lets the build try.
install_packages() {
  local package missing=() as_root=()
  for package; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ! grep -qsx VERSION_CODENAME=bookworm /etc/os-release; then
    echo "nimber needs these Debian packages, or this system's equivalents: ${missing[*]}" >&2
    return 0
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "nimber needs some packages. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  # One broken source of packages should not stop the others.
  "${as_root[@]}" apt-get update || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

# Ninja's default of two more jobs than cores can exhaust a small machine's memory.
build_preset() {
  cmake --preset "$1"
  cmake --build --preset "$1" --parallel "$(nproc)"
}
