/*
 * go_table.c
 *	  The functions and lines of a stripped Go binary, from its .gopclntab.
 *
 * This reads the layout of Go 1.18 and later, for 64-bit little-endian machines.  The inlined
 * calls are kept elsewhere, so such code has its own lines under the name of what it is in.
 */
#include "postgres_fe.h"

#include "client/symbols/readers.h"

#define GO_1_18 0xfffffff0
#define GO_1_20 0xfffffff1

/* The most that follows the last function in a .text that only Go's linker has filled. */
#define TEXT_PADDING 64

/* The words of the header.  Those from NAMES on are offsets of tables. */
enum
{
	VERSION,
	NFUNCTIONS,
	NFILES,
	TEXT_START,
	NAMES,
	UNIT_FILES,
	FILES,
	VALUES,
	FUNCTIONS,
	HEADER_WORDS
};

/* Where a function's record has its fields. */
#define NAME_FIELD 4
#define FILES_FIELD 20
#define LINES_FIELD 24
#define UNIT_FIELD 32

typedef struct GoTable
{
	const uint8 *bytes;
	size_t size;
	uint64 header[HEADER_WORDS];
	int quantum; /* of an instruction's length */
} GoTable;

/* A value that changes along a function's code: this one holds until "limit". */
typedef struct Steps
{
	uint64 next;
	uint64 limit;
	uint32 value;
	bool has_begun;
} Steps;

/* 0 past the end. */
static uint32
word_at(const GoTable *table, uint64 offset)
{
	uint32 word = 0;

	if (offset <= table->size - sizeof(word))
		memcpy(&word, table->bytes + offset, sizeof(word));
	return word;
}

static const char *
string_at(const GoTable *table, uint64 offset)
{
	if (offset >= table->size || memchr(table->bytes + offset, 0, table->size - offset) == NULL)
		return NULL;
	return (const char *) table->bytes + offset;
}

static uint32
take_varint(const GoTable *table, uint64 *next)
{
	uint32 value = 0;

	for (int shift = 0; shift < 32 && *next < table->size; shift += 7)
	{
		uint8 byte = table->bytes[(*next)++];

		value |= (uint32) (byte & 0x7f) << shift;
		if (byte < 0x80)
			break;
	}
	return value;
}

static Steps
steps_at(const GoTable *table, uint64 field, uint64 start)
{
	uint32 offset = word_at(table, field);

	return (Steps){offset != 0 ? table->header[VALUES] + offset : table->size, start,
				   PG_UINT32_MAX};
}

static bool
step_past(const GoTable *table, Steps *steps, uint64 address)
{
	while (steps->limit <= address)
	{
		uint32 change = take_varint(table, &steps->next);

		if (change == 0 && steps->has_begun)
			return false;
		steps->value += (change >> 1) ^ -(change & 1);
		steps->limit += (uint64) take_varint(table, &steps->next) * table->quantum;
		steps->has_begun = true;
	}
	return true;
}

static void
read_function(CodeMap *map, const GoTable *table, uint64 record, uint64 start, uint64 limit)
{
	const uint64 *header = table->header;
	const char *name = string_at(table, header[NAMES] + word_at(table, record + NAME_FIELD));
	Steps files = steps_at(table, record + FILES_FIELD, start);
	Steps lines = steps_at(table, record + LINES_FIELD, start);
	uint64 unit = word_at(table, record + UNIT_FIELD);

	if (name == NULL || name[0] == '\0' || map_segment(map, start) == NULL)
		return;
	map_add(map, &map->symbols, start, limit, name, 0);
	while (start < limit && step_past(table, &files, start) && step_past(table, &lines, start))
	{
		uint32 file = word_at(table, header[UNIT_FILES] + sizeof(uint32) * (unit + files.value));
		uint64 end = Min(files.limit, lines.limit);

		map_add(map, &map->lines, start, end, string_at(table, header[FILES] + file),
				(int) lines.value);
		start = end;
	}
}

static Elf_Scn *
find_section(Elf *elf, const char *wanted, GElf_Shdr *header)
{
	size_t names;

	if (elf_getshdrstrndx(elf, &names) != 0)
		return NULL;
	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;)
	{
		const char *name =
			gelf_getshdr(section, header) != NULL ? elf_strptr(elf, names, header->sh_name) : NULL;

		if (name != NULL && strcmp(name, wanted) == 0)
			return section;
	}
	return NULL;
}

static bool
open_table(Elf *elf, GoTable *table)
{
	GElf_Shdr header;
	Elf_Scn *section = find_section(elf, ".gopclntab", &header);
	const Elf_Data *data;

	if (section == NULL)
		section = find_section(elf, ".data.rel.ro.gopclntab", &header);
	data = section != NULL ? elf_getdata(section, NULL) : NULL;
	if (data == NULL || data->d_buf == NULL || data->d_size < sizeof(table->header))
		return false;
	*table = (GoTable){data->d_buf, data->d_size};
	memcpy(table->header, table->bytes, sizeof(table->header));
	table->quantum = table->bytes[6];
	return (word_at(table, 0) == GO_1_18 || word_at(table, 0) == GO_1_20) &&
		   table->bytes[7] == sizeof(uint64) &&
		   table->header[NFUNCTIONS] < table->size / sizeof(uint64);
}

/*
 * Functions are placed from the start of Go's code, which the header may not say.  That is the
 * start of .text if Go's code fills it.  With C beside it nothing tells, and the result is 0.
 */
static uint64
start_of_text(Elf *elf, const GoTable *table)
{
	uint64 size = word_at(table, table->header[FUNCTIONS] + 8 * table->header[NFUNCTIONS]);
	GElf_Shdr text;

	if (table->header[TEXT_START] != 0)
		return table->header[TEXT_START];
	if (find_section(elf, ".text", &text) == NULL || text.sh_size - size > TEXT_PADDING)
		return 0;
	return text.sh_addr;
}

void
read_go_table(CodeMap *map, Elf *elf)
{
	GoTable table;
	uint64 text;

	if (!open_table(elf, &table) || (text = start_of_text(elf, &table)) == 0)
		return;
	for (uint64 i = 0; i < table.header[NFUNCTIONS]; i++)
	{
		uint64 entry = table.header[FUNCTIONS] + 8 * i;

		read_function(map, &table, table.header[FUNCTIONS] + word_at(&table, entry + 4),
					  text + word_at(&table, entry), text + word_at(&table, entry + 8));
	}
}
