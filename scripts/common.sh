# Shared by the scripts in this directory; sourced, not run.
# shellcheck shell=bash disable=SC2034

set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
version=$(sed -n "s/^default_version = '\(.*\)'/\1/p" "$root/pprof.control")
declare -A release_commits=([1.0]=77604ca [1.1]=10ee73b)
last_release=1.1

# Outside the checkout, because tests that run as another user must reach it.
tools=${PPROF_TOOLS:-/var/tmp/pprof-tools-$(id -u)}

# The makes that scripts start are not part of the make that started the script.
unset MAKEFLAGS MAKELEVEL MFLAGS

die() {
	echo "${0##*/}: $*" >&2
	exit 1
}

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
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

make_tools_directory() {
	mkdir -p "$tools"
	[[ -O $tools && ! -L $tools ]] || die "$tools is not yours; set PPROF_TOOLS"
	chmod 755 "$tools"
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

# Points Go, and the tests in test/agents, to what "setup agents" fetched.
use_agents() {
	local jdk

	use_go
	for jdk in /usr/lib/jvm/*-25-* "$tools/jdk-25"; do
		[ ! -x "$jdk/bin/javac" ] || break
	done
	export PPROF_JDK=$jdk PPROF_ASYNC_PROFILER=$tools/async-profiler-4.6
	export PPROF_AGENTS=$tools/agents GOMODCACHE=$tools/agents/go-modules
}

# Copies the benchmark to a directory, with the google/pprof that Go carries beside it.
stage_benchmark() {
	mkdir -p "$1/peer"
	cp -r "$root"/bench/{*.go,go.mod,fleet} "$1"
	cp -r --no-preserve=mode "$(go env GOROOT)/src/cmd/vendor/github.com/google/pprof/profile" "$1/peer"
	printf 'module github.com/google/pprof\n\ngo %s\n' \
		"$(go env GOVERSION | sed 's/^go\([0-9]*\.[0-9]*\).*/\1/')" >"$1/peer/go.mod"
	(cd "$1" && go mod tidy)
}

# Makes sandboxes build the extension, and run the server, under ASan and UBSan.
use_sanitizers() {
	local runtime function

	runtime=$(clang --print-file-name="libclang_rt.asan-$(uname -m).so")
	export CC=clang CURL_CONFIG=false PPROF_BUILD=$root/build/sanitized TEST_SOURCES=test/fuzz/redzones.c
	export COPT='-w -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -shared-libasan'
	export PG_LDFLAGS=''
	for function in palloc palloc0 palloc_extended repalloc repalloc_huge MemoryContextAlloc{,Huge}; do
		PG_LDFLAGS+=" -Wl,--wrap=$function"
	done

	make_tools_directory
	cc -shared -fPIC -Wl,-z,initfirst -o "$tools/start_asan.so" "$root/test/fuzz/start_asan.c"
	chmod 755 "$tools/start_asan.so"

	# Older runtimes cannot live with the address randomization of newer kernels.
	export PPROF_SERVER_PREFIX="setarch -R env LD_PRELOAD=$runtime:$tools/start_asan.so"
	export ASAN_OPTIONS=detect_leaks=0:detect_stack_use_after_return=0:quarantine_size_mb=64
	export UBSAN_OPTIONS=print_stacktrace=1
}

checks_passed=0 checks_failed=0

# usage: check NAME COMMAND [ARGUMENT...]
check() {
	if "${@:2}"; then
		echo "ok $1"
		checks_passed=$((checks_passed + 1))
	else
		echo "not ok $1"
		checks_failed=$((checks_failed + 1))
	fi
}

summarize_checks() {
	echo "$checks_passed passed, $checks_failed failed"
	[ "$checks_failed" = 0 ]
}
