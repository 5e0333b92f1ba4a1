# What the scripts here share. Each is run as `sh SCRIPT PROGRAM CHECK`, in an empty scratch folder.
set -eu
program=$1
export LC_ALL=C

expect() {
  [ "$2" = "$3" ] && return
  printf 'Wrong %s.\nExpected: %s\nGot:      %s\n' "$1" "$2" "$3"
  exit 1
}

# Root reads any file whatever its mode, unless it gives up the capabilities that let it.
unprivileged() {
  if [ "$(id -u)" = 0 ]; then
    setpriv --inh-caps=-all --bounding-set=-all "$@"
  else
    "$@"
  fi
}

# run STATUS OUTPUT ERRORS [ARGUMENT...]
run() {
  wanted_status=$1 wanted_output=$2 wanted_errors=$3
  shift 3
  status=0
  output=$(unprivileged "$program" "$@" 2>errors) || status=$?
  expect errors "$wanted_errors" "$(sort errors)"
  expect output "$wanted_output" "$output"
  expect "exit status" "$wanted_status" "$status"
}

scratch=$(mktemp -d)
trap 'chmod -R u+rwx "$scratch"; rm -r "$scratch"' EXIT
cd "$scratch"
