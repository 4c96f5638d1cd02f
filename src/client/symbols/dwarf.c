/*
 * dwarf.c
 *	  A binary's functions, inlined calls and lines, from its DWARF.
 */
#include "postgres_fe.h"

#include <dwarf.h>

#include "client/symbols/readers.h"

/* Bounds the recursion.  Compilers stay far below it. */
#define MAX_NESTING 4096

typedef struct Unit
{
	CodeMap *map;
	Dwarf_Addr bias;
	const char *directory; /* or NULL */
	Dwarf_Files *files;
	const char **paths; /* by file, once they are asked for */
	size_t nfiles;

	/*
	 * The lines of a function that the linker dropped start at 0.  libdw sorts them in with the
	 * rest, so below the end of the longest, nothing tells whose a line is.
	 */
	Dwarf_Addr dropped_limit;
} Unit;

static const char *
string_of(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attribute;

	return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static Dwarf_Word
number_of(Dwarf_Die *die, unsigned int name, Dwarf_Word otherwise)
{
	Dwarf_Attribute attribute;
	Dwarf_Word number;

	return dwarf_formudata(dwarf_attr(die, name, &attribute), &number) == 0 ? number : otherwise;
}

static const char *
path_of(Unit *unit, size_t file)
{
	if (file >= unit->nfiles)
		return NULL;
	if (unit->paths[file] == NULL)
	{
		const char *path = dwarf_filesrc(unit->files, file, NULL, NULL);

		if (path != NULL && path[0] != '/' && unit->directory != NULL && unit->directory[0] == '/')
			path = map_keep(unit->map, psprintf("%s/%s", unit->directory, path));
		unit->paths[file] = path;
	}
	return unit->paths[file];
}

static void
read_lines(Unit *unit, Dwarf_Die *die)
{
	Dwarf_Lines *lines;
	size_t count;

	if (dwarf_getsrclines(die, &lines, &count) != 0)
		return;
	for (size_t i = 0; i + 1 < count; i++)
	{
		Dwarf_Line *line = dwarf_onesrcline(lines, i);
		Dwarf_Addr start;
		Dwarf_Addr limit;
		Dwarf_Files *files;
		size_t file;
		bool is_end;
		int number;

		if (dwarf_lineendsequence(line, &is_end) == 0 && !is_end &&
			dwarf_lineaddr(line, &start) == 0 && start >= unit->dropped_limit &&
			dwarf_lineno(line, &number) == 0 &&
			dwarf_lineaddr(dwarf_onesrcline(lines, i + 1), &limit) == 0 &&
			dwarf_line_file(line, &files, &file) == 0)
			map_add(unit->map, &unit->map->lines, start + unit->bias, limit + unit->bias,
					path_of(unit, file), number);
	}
}

static Scope
scope_of(Unit *unit, Dwarf_Die *die, int parent)
{
	Scope scope = {string_of(die, DW_AT_linkage_name), .parent = parent};

	if (scope.name == NULL)
		scope.name = string_of(die, DW_AT_MIPS_linkage_name);
	scope.is_linkage_name = scope.name != NULL;
	if (scope.name == NULL)
		scope.name = string_of(die, DW_AT_name);
	if (parent != NO_SCOPE)
	{
		scope.depth = unit->map->scopes[parent].depth + 1;
		scope.call_file = path_of(unit, number_of(die, DW_AT_call_file, SIZE_MAX));
		scope.call_line = (int) number_of(die, DW_AT_call_line, 0);
	}
	return scope;
}

/* NO_SCOPE if it has no code. */
static int
add_scope(Unit *unit, Dwarf_Die *die, int parent)
{
	CodeMap *map = unit->map;
	int known = map->scope_ranges.count;
	Dwarf_Addr base;
	Dwarf_Addr start;
	Dwarf_Addr limit;

	if (parent != NO_SCOPE && map->scopes[parent].depth + 1 >= MAX_INLINED_FRAMES)
		return NO_SCOPE;
	for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &start, &limit)) > 0;)
	{
		if (start == 0)
			unit->dropped_limit = Max(unit->dropped_limit, limit);
		map_add(map, &map->scope_ranges, start + unit->bias, limit + unit->bias, NULL,
				map->nscopes);
	}
	if (map->scope_ranges.count == known)
		return NO_SCOPE;
	make_room(map->scopes, map->nscopes);
	map->scopes[map->nscopes] = scope_of(unit, die, parent);
	return map->nscopes++;
}

/* A function may be within a namespace, a type, or another function that has no code itself. */
static void
/* NOLINTNEXTLINE(misc-no-recursion): at most MAX_NESTING deep */
read_children(Unit *unit, Dwarf_Die *parent, int scope, int nesting)
{
	Dwarf_Die die;

	if (nesting == MAX_NESTING || dwarf_child(parent, &die) != 0)
		return;
	do
	{
		int tag = dwarf_tag(&die);
		int inner = scope;

		if (tag == DW_TAG_subprogram)
			inner = add_scope(unit, &die, NO_SCOPE);
		else if (tag == DW_TAG_inlined_subroutine && scope != NO_SCOPE)
			inner = add_scope(unit, &die, scope);
		read_children(unit, &die, inner, nesting + 1);
	} while (dwarf_siblingof(&die, &die) == 0);
}

void
read_dwarf(CodeMap *map, Dwfl_Module *module)
{
	Dwarf_Addr bias;
	Dwarf *dwarf = dwfl_module_getdwarf(module, &bias);
	Dwarf_CU *next = NULL;
	Dwarf_Die die;
	Dwarf_Die split;
	uint8 kind;

	while (dwarf != NULL && dwarf_get_units(dwarf, next, &next, NULL, &kind, &die, &split) == 0)
	{
		Unit unit = {map, bias};

		if (kind != DW_UT_compile && kind != DW_UT_skeleton)
			continue;
		unit.directory = string_of(&die, DW_AT_comp_dir);
		if (dwarf_getsrcfiles(&die, &unit.files, &unit.nfiles) != 0)
			unit.nfiles = 0;
		unit.paths = pg_malloc0(sizeof(char *) * unit.nfiles);
		read_children(&unit, kind == DW_UT_skeleton && split.addr != NULL ? &split : &die, NO_SCOPE,
					  0);
		read_lines(&unit, &die);
		pg_free(unit.paths);
	}
}
