#!/bin/bash
# What sampling a PostgreSQL server costs, and whether its shares are those of pg_stat_statements.
#
# usage: scripts/sandbox bench/activity.sh
#
# RUN_SECONDS     how long pgbench runs (60)
# IDLE_SESSIONS   beside pgbench's four (1)

# shellcheck source=scripts/common.sh
. "$(dirname "$0")/../scripts/common.sh"

seconds=${RUN_SECONDS:-60}
idle=${IDLE_SESSIONS:-1}
work=$PPROF_SANDBOX/activity
read -r -a prefix <<<"${PPROF_SERVER_PREFIX:-}"

# The first field of schedstat is a thread's time on a core.
cpu_nanoseconds() {
	awk '{ sum += $1 } END { printf "%.0f\n", sum }' /proc/"$1"/task/*/schedstat
}

sql() {
	psql -XqAt -v ON_ERROR_STOP=1 "$@"
}

sql -c 'ALTER SYSTEM SET shared_preload_libraries = pg_stat_statements' -c "ALTER SYSTEM SET max_connections = $((idle + 100))"
(cd / && as_server_user "${prefix[@]}" pg_ctl restart -s -D "$PPROF_SANDBOX/cluster/data" -l /dev/null)
sql -o /dev/null -c 'CREATE EXTENSION IF NOT EXISTS pprof' -c 'SELECT pprof_create_store()' -c 'CREATE EXTENSION pg_stat_statements' \
	-c 'CREATE ROLE watcher LOGIN IN ROLE pg_monitor' -c 'CREATE DATABASE bench'
pgbench -iq bench 2>/dev/null

mkdir "$work"
cat >"$work/mix.sql" <<-'END'
	\set aid random(1, 50000)
	SELECT sum(abalance) FROM pgbench_accounts WHERE aid BETWEEN :aid AND :aid + 50000;
	SELECT count(DISTINCT abalance) FROM pgbench_accounts WHERE aid BETWEEN :aid AND :aid + 10000;
	UPDATE pgbench_accounts SET abalance = abalance + 1 WHERE aid BETWEEN :aid AND :aid + 500;
	SELECT pg_sleep(0.02);
END
printf '%s\n' '\sleep 2000 s' >"$work/idle.sql"
pgbench -n -c "$idle" -t 1 -f "$work/idle.sql" bench &
sleeper=$!
until [ "$(sql -c "SELECT count(*) FROM pg_stat_activity WHERE datname = 'bench'")" -ge "$idle" ]; do
	kill -0 "$sleeper"
	sleep 1
done

pgpprof scrape --no-maintain "postgresql://watcher@/${PGDATABASE:-postgres}" &
scraper=$!
sleep 2
backend=$(sql -c "SELECT pid FROM pg_stat_activity WHERE usename = 'watcher'")
sql -o /dev/null -c 'SELECT pg_stat_statements_reset()'
client=$(cpu_nanoseconds "$scraper") server=$(cpu_nanoseconds "$backend")
PGOPTIONS='-c synchronous_commit=off' pgbench -n -c 4 -T "$seconds" -M prepared -f "$work/mix.sql" bench | grep '^tps'
client=$(($(cpu_nanoseconds "$scraper") - client)) server=$(($(cpu_nanoseconds "$backend") - server))
kill "$sleeper" "$scraper"
wait "$scraper"

psql -Xq -v client="$client" -v server="$server" -v seconds="$seconds" <<-'END'
	SELECT round(:client / 1e7 / :seconds, 2) AS "pgpprof, % of a core", round(:server / 1e7 / :seconds, 2) AS "its backend";
	WITH sampled AS (
	    SELECT (labels ->> 'query_id')::bigint AS queryid, sum(value) AS wall
	    FROM pprof_samples(pprof_query('wall{application="pgbench"}', '-infinity', 'infinity')) GROUP BY 1)
	SELECT left(query, 40) AS statement, round(100 * wall / sum(wall) OVER (), 1) AS "sampled, %",
	       round((100 * total_exec_time / sum(total_exec_time) OVER ())::numeric, 1) AS "pg_stat_statements, %"
	FROM sampled LEFT JOIN pg_stat_statements USING (queryid) ORDER BY 2 DESC;
END
