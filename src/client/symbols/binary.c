/*
 * binary.c
 *	  Finding and opening a binary and its debug files.
 *
 * libdwfl finds a separate debug file by build id or by debuglink, and checks that it is the
 * binary's own.  It asks a debuginfod server only if DEBUGINFOD_URLS names one.
 */
#include "postgres_fe.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "client/symbols/ranges.h"
#include "client/symbols/readers.h"
#include "client/symbols/search.h"
#include "common/logging.h"

#define MAX_BUILD_ID_BYTES 64

static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
										 .find_debuginfo = dwfl_standard_find_debuginfo,
										 .section_address = dwfl_offline_section_address};

static Dwfl *
begin_session(void)
{
	Dwfl *session = dwfl_begin(&callbacks);

	if (session == NULL)
		pg_fatal("could not start libdw: %s", dwfl_errmsg(-1));
	return session;
}

static char *
build_id_of(Dwfl_Module *module)
{
	const unsigned char *bits;
	GElf_Addr address;
	int count = dwfl_module_build_id(module, &bits, &address);
	char *digits = pg_malloc0((size_t) 2 * Max(count, 0) + 1);

	for (int i = 0; i < count; i++)
		sprintf(digits + (size_t) 2 * i, "%02x", bits[i]);
	return digits;
}

/* Gives what is wrong, or NULL. */
static const char *
add_module(Symbols *symbols, Dwfl_Module *module, const char *name, const char *wanted_id)
{
	Dwarf_Addr bias;
	Elf *elf = dwfl_module_getelf(module, &bias);
	GElf_Ehdr header;
	CodeMap map = {0};
	SymbolRangeWriter *writer;
	bool has_table;

	if (gelf_getehdr(elf, &header) == NULL || (header.e_type != ET_EXEC && header.e_type != ET_DYN))
		return "it is not an executable or a shared object";
	pg_free(symbols->build_id);
	symbols->build_id = build_id_of(module);
	if (wanted_id != NULL && strcmp(symbols->build_id, wanted_id) != 0)
		return "it has another build id";

	read_segments(&map, elf);
	has_table = read_symbol_table(&map, module);
	read_dwarf(&map, module);
	if (map.lines.count == 0)
		read_go_table(&map, elf);
	symbols->has_lines = map.lines.count > 0;

	/* Storing its few exported names would end the search for the rest. */
	if (wanted_id != NULL && !has_table && !symbols->has_lines)
	{
		symbols->is_stripped = true;
		map_free(&map);
		return "it is stripped";
	}
	writer = writer_begin(symbols, name);
	write_ranges(&map, writer);
	writer_end(writer);
	map_free(&map);
	return symbols->nranges == 0 ? "it has no symbols, and no debug file was found" : NULL;
}

/* Closes the descriptor.  With no base, every address is the file's own. */
static const char *
add_open_file(Symbols *symbols, int descriptor, const char *path, const char *name,
			  const char *wanted_id)
{
	Dwfl *session = begin_session();
	Dwfl_Module *module = dwfl_report_elf(session, name, path, descriptor, 0, true);
	const char *problem;

	if (module == NULL)
	{
		problem = dwfl_errmsg(-1);
		close(descriptor);
	}
	else
	{
		dwfl_report_end(session, NULL, NULL);
		problem = add_module(symbols, module, name, wanted_id);
	}
	dwfl_end(session);
	return problem;
}

/* The path may come from a profile, and opening a device or a pipe can block, or have effects. */
static const char *
add_path(Symbols *symbols, const char *path, const char *name, const char *wanted_id)
{
	struct stat status;
	int descriptor;

	if (stat(path, &status) != 0)
		return strerror(errno);
	if (!S_ISREG(status.st_mode))
		return "it is not a regular file";
	descriptor = open(path, O_RDONLY | O_NONBLOCK, 0);
	return descriptor < 0 ? strerror(errno)
						  : add_open_file(symbols, descriptor, path, name, wanted_id);
}

/* A process maps a file under its real name, not a link's. */
bool
symbols_add_file(Symbols *symbols, const char *path, const char *name)
{
	char *real = realpath(path, NULL);
	const char *problem =
		real == NULL ? strerror(errno) : add_path(symbols, real, name != NULL ? name : real, NULL);

	if (problem != NULL)
		pg_log_error("could not read the symbols of \"%s\": %s", path, problem);
	free(real);
	return problem == NULL;
}

/* The number of bytes; 0 if it is not hexadecimal, as Go's own build ids are not. */
static int
parse_build_id(const char *digits, unsigned char *bits)
{
	size_t len = strlen(digits);

	if (len % 2 != 0 || len / 2 > MAX_BUILD_ID_BYTES || strspn(digits, "0123456789abcdef") != len)
		return 0;
	for (size_t i = 0; i < len / 2; i++)
		bits[i] = strtol((char[]){digits[2 * i], digits[2 * i + 1], '\0'}, NULL, 16);
	return (int) len / 2;
}

/* Has libdwfl look for the binary itself, or for only its debug file. */
static bool
add_found(Symbols *symbols, const char *build_id, const char *name, bool debug_file)
{
	unsigned char bits[MAX_BUILD_ID_BYTES];
	int count = parse_build_id(build_id, bits);
	Dwfl *session = begin_session();
	Dwfl_Module *module = dwfl_report_module(session, name, 0, 1);
	void *data = NULL;
	char *path = NULL;
	Elf *elf = NULL;
	int descriptor = -1;
	bool is_found;

	if (count > 0 && module != NULL && dwfl_module_report_build_id(module, bits, count, 0) == 0)
		descriptor =
			debug_file ? dwfl_standard_find_debuginfo(module, &data, name, 0, NULL, NULL, 0, &path)
					   : dwfl_build_id_find_elf(module, &data, name, 0, &path, &elf);
	elf_end(elf);
	is_found = descriptor >= 0 && add_open_file(symbols, descriptor, path != NULL ? path : name,
												name, build_id) == NULL;
	free(path);
	dwfl_end(session);
	return is_found;
}

typedef struct Search
{
	Symbols *symbols;
	const char *build_id;
	const char *name;
	bool is_added;
} Search;

/* A stripped copy ends the search too: every process may have the same one. */
static bool
try_path(const char *path, void *state)
{
	Search *search = state;

	search->is_added = add_path(search->symbols, path, search->name, search->build_id) == NULL;
	return search->is_added || search->symbols->is_stripped;
}

bool
symbols_add_build_id(Symbols *symbols, const char *build_id, const char *path)
{
	Search search = {symbols, build_id, path};
	const char *slash = strrchr(path, '/');

	if (!try_path(path, &search))
		search_binary(slash != NULL ? slash + 1 : path, try_path, &search);
	return search.is_added || add_found(symbols, build_id, path, false) ||
		   add_found(symbols, build_id, path, true);
}

void
symbols_free(Symbols *symbols)
{
	pg_free(symbols->array.data);
	pg_free(symbols->build_id);
	*symbols = (Symbols){0};
}
