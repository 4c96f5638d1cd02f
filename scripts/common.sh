# Shared by the scripts in this directory; sourced, not run.
# shellcheck shell=bash disable=SC2034

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Outside the checkout, because tests that run as another user must reach it.
tools=${PPROF_TOOLS:-/var/tmp/pprof-tools-$(id -u)}

# The makes that scripts start are not part of the make that started the script.
unset MAKEFLAGS MAKELEVEL MFLAGS

die() {
	echo "${0##*/}: $*" >&2
	exit 1
}

# PostgreSQL refuses to run as root.
as_server_user() {
	if [ "$(id -u)" = 0 ]; then
		setpriv --reuid=nobody --regid=nogroup --clear-groups "$@"
	else
		"$@"
	fi
}

give_to_server_user() {
	if [ "$(id -u)" = 0 ]; then
		chown -R nobody:nogroup "$@"
	fi
}

pg_major() {
	"${PG_CONFIG:-pg_config}" --version | sed 's/^PostgreSQL \([0-9]*\).*/\1/'
}

# Puts the Go that "setup go" chose on the PATH, offline.
use_go() {
	if [ -x "$tools/go/bin/go" ]; then
		export PATH=$tools/go/bin:$PATH GOROOT=$tools/go/go
	fi
	export GOTOOLCHAIN=local GOPROXY=off GOFLAGS=-buildvcs=false CGO_ENABLED=0
}

# Copies the benchmark to a directory, with the google/pprof that Go carries beside it.
stage_benchmark() {
	mkdir -p "$1/peer"
	cp "$root"/bench/*.go "$root/bench/go.mod" "$1"
	cp -r --no-preserve=mode "$(go env GOROOT)/src/cmd/vendor/github.com/google/pprof/profile" "$1/peer"
	printf 'module github.com/google/pprof\n\ngo %s\n' \
		"$(go env GOVERSION | sed 's/^go\([0-9]*\.[0-9]*\).*/\1/')" >"$1/peer/go.mod"
	(cd "$1" && go mod tidy)
}
