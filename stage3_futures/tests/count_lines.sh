#!/bin/sh
# Tests the count_lines example. Usage: count_lines.sh PROGRAM CHECK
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

agrees_with_wc() {
  lines=$(find /usr/include/ -type f -exec cat {} + | wc -l)
  files=$(find /usr/include/ -type f -exec printf '%.0s.' {} + | wc -c)
  run 0 "$((lines)) lines in $((files)) files" "" /usr/include
}

counts_only_regular_files() {
  mkdir -p "tree/a folder/empty"
  printf 'one\ntwo\nno newline' >"tree/a folder/text"
  printf '\0\n\0' >tree/.binary
  : >tree/nothing
  ln -s .binary tree/link
  ln -s . tree/circle
  ln -s missing tree/dangling
  mkfifo tree/pipe
  run 0 "3 lines in 3 files" "" tree
}

reports_the_unreadable_and_carries_on() {
  mkdir -p tree/locked tree/open
  for file in a secret z locked/hidden open/b; do echo line >"tree/$file"; done
  chmod 000 tree/secret tree/locked
  run 1 "3 lines in 3 files" 'count_lines: "tree/locked": Permission denied
count_lines: "tree/secret": Permission denied' tree
}

refuses_bad_arguments() {
  run 2 "" "usage: count_lines DIR"
  run 1 "0 lines in 0 files" 'count_lines: "missing": No such file or directory' missing
}

scratch=$(mktemp -d)
trap 'chmod -R u+rwx "$scratch"; rm -r "$scratch"' EXIT
cd "$scratch"
"$2"
