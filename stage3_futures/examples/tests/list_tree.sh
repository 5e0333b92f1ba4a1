#!/bin/sh
. "$(dirname "$0")/common.sh"

agrees_with_find() {
  "$program" /usr/include >listed
  sort -o listed listed
  find /usr/include/ -mindepth 1 | sort | cmp - listed
}

reports_bad_input() {
  mkdir -p tree/locked
  chmod 000 tree/locked
  status=0
  unprivileged "$program" tree 2>errors || status=$?
  expect "exit status" 1 "$status"
  grep '^list_tree: .*Permission denied.*tree/locked' errors
}

"$2"
