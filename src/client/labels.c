/*
 * labels.c
 *	  Labels on their way to the server.
 */
#include "postgres_fe.h"

#include "client/labels.h"

bool
labels_set_pair(json_t *labels, const char *pair)
{
	size_t length = strcspn(pair, "=");
	char *name = pnstrdup(pair, length);
	bool is_set = length > 0 && pair[length] == '=' && labels_set(labels, name, pair + length + 1);

	pfree(name);
	return is_set;
}
