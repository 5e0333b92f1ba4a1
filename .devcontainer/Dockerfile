# All that the course needs, on the Debian that it is tested on.
FROM debian:12
RUN apt-get update \
 && apt-get install --yes --no-install-recommends \
      ca-certificates cmake g++ gdb git libbenchmark-dev libgtest-dev make python3 \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home --shell /bin/bash learner
