/*
 * request.c
 *	  Finding the profiles of an OTLP request, and the entries of its dictionary.
 */
#include "postgres.h"

#include "format/format.h"
#include "format/otlp/request.h"

static const char *const table_names[NTABLES] = {
	[TABLE_MAPPINGS] = "mapping_table",	  [TABLE_LOCATIONS] = "location_table",
	[TABLE_FUNCTIONS] = "function_table", [TABLE_LINKS] = "link_table",
	[TABLE_STRINGS] = "string_table",	  [TABLE_ATTRIBUTES] = "attribute_table",
	[TABLE_STACKS] = "stack_table",
};

static void
find_entries(Request *request)
{
	uint32 capacities[NTABLES] = {0};
	uint32 total = 0;

	for (FieldWalk walk = walk_field(&request->dictionary, ANY_FIELD); walk_next_field(&walk);)
	{
		StringTable *table;

		if (walk.field.number >= NTABLES)
			continue;
		check_limit(++total, MAX_DICTIONARY_ENTRIES, "entries in its OTLP dictionary");
		table = &request->tables[walk.field.number];
		array_reserve(CurrentMemoryContext, table->items, capacities[walk.field.number],
					  table->count + 1);
		table->items[table->count++] = walk_expect(&walk, WIRE_BYTES)->bytes;
	}
}

Request *
request_open(Slice protobuf, bool was_json)
{
	Request *request = palloc0(sizeof(Request));

	check_limit(protobuf.len, MAX_FILE_BYTES, "bytes as uncompressed protobuf");
	request->message = (Message){.bytes = protobuf, .was_json = was_json};
	request->dictionary = message_child(&request->message, REQUEST_DICTIONARY, "dictionary");
	find_entries(request);
	for (Table table = TABLE_MAPPINGS; table < NTABLES; table++)
		if (table != TABLE_STRINGS)
			request->memos[table] = array_zeroed(Memo, request->tables[table].count + 1);
	return request;
}

void
request_visit_profiles(Request *request, ProfileVisitor visit, void *arg)
{
	FieldWalk resources = walk_field(&request->message, REQUEST_RESOURCE_PROFILES);
	ProfileInRequest found;
	Message of_resource;
	Message of_scope;
	uint32 count = 0;

	while (walk_next_message(&resources, "resource_profiles", &of_resource))
	{
		FieldWalk scopes = walk_field(&of_resource, RESOURCE_PROFILES_SCOPE_PROFILES);

		found.resource = message_child(&of_resource, RESOURCE_PROFILES_RESOURCE, "resource");
		while (walk_next_message(&scopes, "scope_profiles", &of_scope))
		{
			FieldWalk profiles = walk_field(&of_scope, SCOPE_PROFILES_PROFILES);

			found.scope = message_child(&of_scope, SCOPE_PROFILES_SCOPE, "scope");
			while (walk_next_message(&profiles, "profiles", &found.profile))
			{
				check_limit(++count, MAX_FILE_PROFILES, "profiles in its file");
				visit(request, &found, arg);
			}
		}
	}
}

/* Entry 0 means "none", so a sender may leave out a table that has no other. */
static void
check_index(const Request *request, const Message *user, Table table, uint64 index)
{
	if (unlikely(index >= request->tables[table].count && index != 0))
		report_bad_message(user, psprintf("refers to %s[%lld], but that table has only %u",
										  table_names[table], (long long) index,
										  request->tables[table].count));
}

bool
request_recall(Request *request, const Message *user, Table table, uint64 index, Memo **memo)
{
	check_index(request, user, table, index);
	*memo = &request->memos[table][index];
	if ((*memo)->stamp == request->stamp)
		return true;
	(*memo)->stamp = request->stamp;
	return false;
}

Message
request_entry(Request *request, const Message *user, Table table, uint64 index)
{
	Message entry = {SLICE(""), &request->dictionary, table_names[table], index, user->was_json};

	check_index(request, user, table, index);
	if (request->tables[table].count > 0)
		entry.bytes = request->tables[table].items[index];
	request_spend(request, entry.bytes.len);
	return entry;
}

Slice
request_string(Request *request, const Message *user, uint64 index)
{
	Slice string = request_entry(request, user, TABLE_STRINGS, index).bytes;

	check_limit(string.len, MAX_STRING_BYTES, "bytes in one string");
	return string;
}
