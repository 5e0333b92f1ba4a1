#!/bin/sh
. "$(dirname "$0")/common.sh"

endless=1000000000000000000 # A request that no machine can finish,
day=86400000                # and a time that no test reaches.

# Starts the server, with its input on descriptor 3 and its replies on 4.
start() {
  mkfifo requests replies
  "$program" "$@" <requests >replies &
  exec 3>requests 4<replies
}

expect_reply() {
  read -r line <&4
  expect reply "$1" "$line"
}

expect_end() {
  exec 3>&-
  expect "last replies" "$1" "$(sort <&4)"
  wait $!
}

primes() {
  echo "$1: $(seq "$1" | factor | awk 'NF == 2 { n++ } END { print n + 0 }') primes"
}

agrees_with_factor() {
  start $day $day
  for number in 0 1 2 3 4 25 97 1000 7919; do
    echo $number >&3
    expect_reply "$(primes $number)"
  done
  echo 100000 >&3 # The end of the input lets this one finish.
  expect_end "$(primes 100000)"
}

# Two requests are running and two are queued when the input ends.
sheds_load_and_shuts_down() {
  start $day 10
  printf '%s\n' $endless $endless $endless 10 20 30 >&3
  expect_reply "20: busy"
  expect_reply "30: busy"
  expect_end "$(printf '%s: shutting down\n' $endless $endless $endless 10 | sort)"
}

a_deadline_frees_the_place() {
  start 10 $day
  for _ in 1 2; do
    printf '%s\n' $endless $endless $endless $endless >&3
    for _ in 1 2 3 4; do expect_reply "$endless: timed out"; done
  done
  expect_end ""
}

reports_bad_input() {
  for bad in "" ten -1 1.5 "7 " 18446744073709551616; do
    echo "$bad" | run 0 "$bad: not a whole number from 0 to 2^64 - 1" "" $day $day
  done
  run 2 "" "usage: prime_server DEADLINE_MS GRACE_MS"
  run 2 "" "usage: prime_server DEADLINE_MS GRACE_MS" 10 -1
}

"$2"
