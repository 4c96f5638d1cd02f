/*
 * server.c
 *	  Runs libFuzzer on pgpprof serve, from the bytes of a request to those of its answer.
 *
 * An input is a head whose lines end in newlines, an empty line, and a body.  This file stands in
 * for the pool: a query's answer is its own request, so the writing of answers is fuzzed too.
 */
#include "postgres_fe.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/server/daemon.h"
#include "client/server/pool.h"
#include "client/server/request.h"
#include "common/logging.h"

extern int LLVMFuzzerInitialize(int *argc, char ***argv);
extern int LLVMFuzzerTestOneInput(const uint8 *data, size_t size);

Server server = {.store = "profiles",
				 .checks_host = true,
				 .max_body_bytes = 1 << 20,
				 .max_clients = 1000,
				 .timeout_seconds = 10};

static struct MHD_Daemon *http;

Outcome
pool_run(Pool *pool, const Job *job)
{
	const Argument *json = argument_find(job->request.runs[0], "json");
	char *answer = unconstify(char *, job->client_socket >= 0 && json != NULL ? json->value : "1");
	PGresAttDesc columns[] = {{"a"}, {"b"}, {"c"}};
	PGresult *result = PQmakeEmptyPGresult(NULL, PGRES_TUPLES_OK);

	PQsetResultAttrs(result, lengthof(columns), columns);
	for (size_t i = 0; i < lengthof(columns); i++)
		PQsetvalue(result, 0, (int) i, answer, (int) strlen(answer));
	return (Outcome){DB_OK, result};
}

void
outcome_free(Outcome *outcome)
{
	PQclear(outcome->result);
}

int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
	int listener = socket(AF_UNIX, SOCK_STREAM, 0);

	/* It needs a socket that listens, though its connections are handed to it. */
	if (bind(listener, &(struct sockaddr){AF_UNIX}, sizeof(sa_family_t)) != 0 ||
		listen(listener, 1) != 0)
		abort();
	pg_logging_init("fuzz");
	signal(SIGPIPE, SIG_IGN);
	http = daemon_start(listener, NULL, NULL);
	pg_logging_set_level(PG_LOG_OFF);
	return 0;
}

/* It has a true length, which mutations would seldom keep. */
static void
write_request(StringInfo request, const char *input, size_t size)
{
	const char *head_end = memmem(input, size, "\n\n", 2);
	size_t head_size = head_end != NULL ? head_end - input : size;
	size_t body_size = head_end != NULL ? size - head_size - 2 : 0;

	appendBinaryStringInfo(request, input, (int) head_size);
	appendStringInfo(request, "\nContent-Length: %zu\nConnection: close\n\n", body_size);
	appendBinaryStringInfo(request, input + size - body_size, (int) body_size);
}

int
LLVMFuzzerTestOneInput(const uint8 *data, size_t size)
{
	struct sockaddr_in peer = {.sin_family = AF_INET};
	StringInfoData request;
	char answer[BUFSIZ];
	int ends[2];

	initStringInfo(&request);
	write_request(&request, (const char *) data, size);
	if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 ||
		write(ends[0], request.data, request.len) != request.len ||
		shutdown(ends[0], SHUT_WR) != 0 ||
		MHD_add_connection(http, ends[1], (struct sockaddr *) &peer, sizeof(peer)) != MHD_YES)
		abort();
	while (read(ends[0], answer, sizeof(answer)) > 0)
		continue;
	close(ends[0]);
	pfree(request.data);
	return 0;
}
