/*
 * elf_tables.c
 *	  A binary's segments and its symbol table.
 */
#include "postgres_fe.h"

#include "client/symbols/readers.h"

/* Older linkers give a segment a page's alignment, but place it by its sections'. */
static uint64
alignment_of(Elf *elf, const GElf_Phdr *segment)
{
	uint64 alignment = Max(segment->p_align, 1);
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;)
		if (gelf_getshdr(section, &header) != NULL && (header.sh_flags & SHF_ALLOC) != 0 &&
			header.sh_addr - segment->p_vaddr < segment->p_memsz)
			alignment = Max(alignment, header.sh_addralign);
	return alignment;
}

/*
 * objcopy empties the segments of a separate debug file, and moves them up.  A linker puts each
 * at the first offset after the last that agrees with its address, so that is done again here.
 */
void
read_segments(CodeMap *map, Elf *elf)
{
	size_t count = 0;
	uint64 end = 0;
	bool is_emptied = false;

	elf_getphdrnum(elf, &count);
	for (size_t i = 0; i < count; i++)
	{
		GElf_Phdr header;
		uint64 offset;

		if (gelf_getphdr(elf, (int) i, &header) == NULL || header.p_type != PT_LOAD)
			continue;
		is_emptied |= (header.p_flags & PF_W) == 0 && header.p_filesz < header.p_memsz;
		offset = is_emptied ? end + (header.p_vaddr - end) % alignment_of(elf, &header)
							: header.p_offset;
		end = offset + header.p_memsz;
		if ((header.p_flags & PF_X) == 0)
			continue;
		make_room(map->segments, map->nsegments);
		map->segments[map->nsegments++] =
			(Segment){header.p_vaddr, header.p_vaddr + header.p_memsz, offset};
	}
}

/* Without the version, as in "memcpy@@GLIBC_2.14". */
static const char *
bare_name(CodeMap *map, const char *name)
{
	const char *version = strchr(name + 1, '@');

	return version != NULL ? map_keep(map, pnstrdup(name, version - name)) : name;
}

static uint64
end_of_section(Elf *elf, GElf_Word section, Dwarf_Addr bias)
{
	GElf_Shdr header;

	if (gelf_getshdr(elf_getscn(elf, section), &header) == NULL)
		return 0;
	return header.sh_addr + header.sh_size + bias;
}

/* A function with no size, as in assembly, reaches to the next, unless one with a size holds it. */
static void
end_unsized(Layer *symbols)
{
	uint64 covered = 0;
	int kept = 0;

	layer_sort(symbols);
	for (int i = 0, next = 0; i < symbols->count; i++)
	{
		Span span = symbols->spans[i];
		bool has_size = span.number != 0;

		for (; next < symbols->count && symbols->spans[next].start <= span.start; next++)
			if (symbols->spans[next].number != 0)
				covered = Max(covered, symbols->spans[next].limit);
		if (!has_size && next < symbols->count)
			span.limit = Min(span.limit, symbols->spans[next].start);
		if (has_size || span.start >= covered)
			symbols->spans[kept++] = span;
	}
	symbols->count = kept;
}

static bool
has_whole_table(Elf *elf)
{
	GElf_Shdr header;

	for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section)) != NULL;)
		if (gelf_getshdr(section, &header) != NULL && header.sh_type == SHT_SYMTAB)
			return true;
	return false;
}

bool
read_symbol_table(CodeMap *map, Dwfl_Module *module)
{
	int count = dwfl_module_getsymtab(module);
	Elf *source = NULL;
	bool is_whole = false;

	for (int i = 0; i < count; i++)
	{
		GElf_Sym symbol;
		GElf_Addr address;
		GElf_Word section;
		Elf *elf;
		Dwarf_Addr bias;
		const char *name =
			dwfl_module_getsym_info(module, i, &symbol, &address, &section, &elf, &bias);

		if (name == NULL || name[0] == '\0' || section == SHN_UNDEF ||
			(GELF_ST_TYPE(symbol.st_info) != STT_FUNC &&
			 GELF_ST_TYPE(symbol.st_info) != STT_GNU_IFUNC))
			continue;
		if (elf != source)
			is_whole |= has_whole_table(source = elf);
		map_add(map, &map->symbols, address,
				symbol.st_size > 0 ? address + symbol.st_size : end_of_section(elf, section, bias),
				bare_name(map, name), symbol.st_size > 0);
	}
	end_unsized(&map->symbols);
	return is_whole;
}
