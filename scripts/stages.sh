# shellcheck shell=bash
# What .ci/run and scripts/release-check share. ruff, Emscripten and the wheel's build tools come from conda-forge.
source scripts/packages.sh

if ! command -v micromamba >/dev/null; then
  echo "These checks need micromamba on the PATH. scripts/test runs without it." >&2
  exit 1
fi
if [[ -d ../shared/judges ]]; then
  JUDGE_SAMPLES=$(readlink -f ../shared/judges)
  export JUDGE_SAMPLES
fi

tools=$PWD/build/tools

stage_packages() {
  install_test_packages
  install_lint_packages
  install_packages clang-22 libclang-rt-22-dev
  [[ -d $tools ]] || micromamba create -q -y -p "$tools" -c conda-forge python=3.12 pip pybind11 ruff=0.16 scikit-build-core
}

# The first argument is ON for all cases of each test, and OFF for a share. Any others go to ctest.
test_under_asan() {
  cmake --preset asan -DNIMBER_ALL_CASES="$1"
  build_preset asan
  ctest --preset asan "${@:2}"
}

# Runs the function stage_NAME for each name, and prints how long each took.
run_stages() {
  local name start times=()
  for name; do
    declare -F "stage_$name" >/dev/null || { echo "There is no stage $name." >&2 && exit 2; }
  done
  for name; do
    start=$SECONDS
    "stage_$name"
    times+=("$(printf '%5d s  %s' $((SECONDS - start)) "$name")")
    echo "== ${times[-1]}"
  done
  printf '%s\n' "${times[@]}"
  printf '%5d s  in all\n' $SECONDS
}
