/*
 * request.h
 *	  An OTLP request: its profiles, and the dictionary that they share.
 *
 * An entry of the dictionary is read when a row first uses it, so the time
 * follows what the rows hold.  Every row may use every entry, though, so what
 * they spell out together is counted, and limited.
 */
#ifndef PPROF_OTLP_REQUEST_H
#define PPROF_OTLP_REQUEST_H

#include "core/profile.h"
#include "format/otlp/fields.h"
#include "format/otlp/message.h"

#define MAX_DICTIONARY_ENTRIES (1U << 23)
#define MAX_ATTRIBUTES 256U /* of a sample, a resource or a scope */
#define MAX_SPELLED_BYTES ((uint64) 256 << 20)

/* What a sample, a frame, a line or a sample's label counts for, and a label of a row. */
#define ITEM_BYTES 16
#define ROW_LABEL_BYTES 64

/* The numbers of the fields of Sample that have moved. */
typedef struct SampleLayout
{
	int attributes;
	int link;
	int values;
} SampleLayout;

/* What an entry of the dictionary became in the row that has this stamp. */
typedef struct Memo
{
	uint32 stamp;
	uint32 index;
} Memo;

typedef struct Request
{
	Message message;
	Message dictionary;
	StringTable tables[NTABLES];
	Memo *memos[NTABLES];
	uint32 stamp; /* a new one forgets every memo at once */
	SampleLayout layout;
	uint64 spelled_bytes;
} Request;

/* Finds the entries of the dictionary.  The layout is left to the caller. */
extern Request *request_open(Slice protobuf, bool was_json);

typedef struct ProfileInRequest
{
	Message resource;
	Message scope;
	Message profile;
} ProfileInRequest;

typedef void (*ProfileVisitor)(Request *request, const ProfileInRequest *found, void *arg);

extern void request_visit_profiles(Request *request, ProfileVisitor visit, void *arg);

static inline void
request_spend(Request *request, uint64 bytes)
{
	request->spelled_bytes += bytes;
	check_limit(request->spelled_bytes, MAX_SPELLED_BYTES,
				"bytes in its OTLP request, spelled out");
}

/*
 * The memo of the entry that "user" refers to.  If the result is false, the
 * entry is new under this stamp, and the caller must set (*memo)->index.
 */
extern bool request_recall(Request *request, const Message *user, Table table, uint64 index,
						   Memo **memo);

/* These two count what they return as spelled out. */
extern Message request_entry(Request *request, const Message *user, Table table, uint64 index);
extern Slice request_string(Request *request, const Message *user, uint64 index);

/* The string whose index is in this field. */
static inline Slice
request_string_field(Request *request, const Message *message, uint64 number)
{
	return request_string(request, message, message_number(message, number, WIRE_VARINT));
}

#endif
