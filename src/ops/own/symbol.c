/*
 * symbol.c
 *	  A frame's language, name, file and binary, wherever its profiler put them.
 *
 * A file's extension tells the language.  Many profilers have no field for the
 * file, and write it into the name.  Where there is none, the name's shape tells.
 */
#include "postgres.h"

#include "ops/own/symbol.h"

/* Only so much of a string is read, since any number of frames may share a huge one. */
#define MAX_READ_BYTES 4096

static const struct
{
	const char *extension;
	Language language;
} extensions[] = {
	{"go", LANGUAGE_GO},	  {"java", LANGUAGE_JVM},	{"kt", LANGUAGE_JVM},
	{"scala", LANGUAGE_JVM},  {"groovy", LANGUAGE_JVM}, {"clj", LANGUAGE_JVM},
	{"py", LANGUAGE_PYTHON},  {"pyx", LANGUAGE_PYTHON}, {"js", LANGUAGE_NODE},
	{"mjs", LANGUAGE_NODE},	  {"cjs", LANGUAGE_NODE},	{"jsx", LANGUAGE_NODE},
	{"ts", LANGUAGE_NODE},	  {"mts", LANGUAGE_NODE},	{"tsx", LANGUAGE_NODE},
	{"rb", LANGUAGE_RUBY},	  {"erb", LANGUAGE_RUBY},	{"rake", LANGUAGE_RUBY},
	{"rs", LANGUAGE_RUST},	  {"cs", LANGUAGE_DOTNET},	{"fs", LANGUAGE_DOTNET},
	{"dll", LANGUAGE_DOTNET}, {"c", LANGUAGE_NATIVE},	{"h", LANGUAGE_NATIVE},
	{"cc", LANGUAGE_NATIVE},  {"cpp", LANGUAGE_NATIVE}, {"cxx", LANGUAGE_NATIVE},
	{"hpp", LANGUAGE_NATIVE}, {"tcc", LANGUAGE_NATIVE},
};

static Slice
plain_path(Slice path)
{
	if (path.len > MAX_READ_BYTES)
		path = slice_from(path, path.data + path.len - MAX_READ_BYTES);
	slice_skip(&path, SLICE("file://"));
	slice_skip(&path, SLICE("./"));
	return slice_translate(path, '\\', '/');
}

static Language
language_of_file(Slice file)
{
	Slice base = slice_up_to_any(path_base(file), "?");
	Slice extension = slice_after_last(base, SLICE("."));

	if (slice_equal(extension, SLICE("s")) &&
		(slice_contains(file, SLICE("runtime/")) || slice_contains(file, SLICE("/bytealg/"))))
		return LANGUAGE_GO;
	if (slice_starts_with(file, SLICE("node:")))
		return LANGUAGE_NODE;
	if (slice_starts_with(file, SLICE("<frozen ")) || slice_equal(file, SLICE("<string>")))
		return LANGUAGE_PYTHON;
	if (slice_starts_with(file, SLICE("<internal:")))
		return LANGUAGE_RUBY;
	for (size_t i = 0; i < lengthof(extensions) && extension.len < base.len; i++)
		if (slice_equal(extension, slice_from_cstring(extensions[i].extension)))
			return extensions[i].language;
	return LANGUAGE_NONE;
}

/*
 * The script in "work (app.py:12)", "app.rb:12 - work", "py::work:/app.py",
 * "./app.js:work:12" or "JS:*work node:fs:12".
 */
static Slice
script_in_name(Slice name)
{
	const char *frozen = slice_find(name, SLICE("<frozen "));
	Slice rest = name;

	if (frozen != NULL)
		return slice_up_to_any(slice_from(name, frozen), ":)");
	while (rest.len > 0)
	{
		Slice word = slice_up_to_any(rest, " :()");

		if (word.len == name.len)
			break;
		if (slice_starts_with(rest, SLICE("node:")) && rest.len > 5 &&
			is_identifier_byte(rest.data[5]))
			word.len = 5 + slice_up_to_any(slice_from(rest, rest.data + 5), " :()").len;

		/* A method, such as "Row.ts(int)", is no file. */
		if ((language_of_file(word) & LANGUAGE_SCRIPTS) != 0 &&
			(word.len == rest.len || rest.data[word.len] != '('))
		{
			while (slice_starts_with(word, SLICE("//")))
				word = slice_from(word, word.data + 1);
			return plain_path(word);
		}
		rest = slice_from(rest, rest.data + Min(word.len + 1, rest.len));
	}
	return SLICE("");
}

static bool
is_stand_in(Slice name)
{
	return name.len == 0 || slice_starts_with(name, SLICE("0x")) || slice_equal(name, SLICE("?")) ||
		   slice_equal(name, SLICE("??")) || slice_equal(name, SLICE("(other)")) ||
		   slice_equal(name, SLICE("<unknown>")) ||
		   (name.data[0] == '[' && slice_ends_with(name, SLICE("]")) &&
			!slice_contains(name, SLICE(" "))) ||
		   /* V8's and py-spy's */
		   slice_equal(name, SLICE("(program)")) || slice_equal(name, SLICE("(idle)")) ||
		   slice_equal(name, SLICE("(garbage collector)")) ||
		   slice_starts_with(name, SLICE("thread (")) ||
		   (slice_starts_with(name, SLICE("process ")) && slice_contains(name, SLICE(":\"")));
}

/* A compiler's copy of a function, such as "parse.isra.0", whose dots name no package. */
static bool
is_clone(Slice name)
{
	static const char *const marks[] = {".part.", ".isra.", ".constprop.", ".llvm.", ".lto_priv."};

	for (size_t i = 0; i < lengthof(marks); i++)
		if (is_decimal(name.data[name.len - 1]) &&
			slice_contains(name, slice_from_cstring(marks[i])))
			return true;
	return slice_ends_with(name, SLICE(".cold")) || slice_contains(name, SLICE("@"));
}

/* Of a name with "::".  C++ prints its arguments, and often has capitals where Rust has none. */
static Language
rust_or_cpp(const Symbol *symbol)
{
	Slice name = symbol->name;
	Slice plain = slice_ends_with(name, SLICE(">")) ? slice_up_to_any(name, "<") : name;
	Slice last = slice_after_last(plain, SLICE("::"));

	if (name.data[0] == '<' || slice_contains(name, SLICE("{closure")) ||
		slice_contains(name, SLICE("::<")) || (last.len == 17 && last.data[0] == 'h'))
		return LANGUAGE_RUST;
	if (is_upper(name.data[0]) || last.len == 0 || is_upper(last.data[0]) ||
		slice_contains(slice_up_to_any(name, "<"), SLICE(" ")) ||
		slice_contains(slice_up_to_any(last, "<"), SLICE("(")) ||
		slice_contains(symbol->binary, SLICE(".so")))
		return LANGUAGE_NATIVE;
	return LANGUAGE_RUST;
}

/* Whether two parts or more come before a class and its method: "java.util.Arrays.copyOf". */
static bool
has_dotted_class(Slice name)
{
	int ndots = 0;

	for (size_t i = 0; i + 1 < name.len; i++)
	{
		ndots += name.data[i] == '.';
		if (name.data[i] == '.' && is_upper(name.data[i + 1]))
			return ndots >= 2 && slice_contains(slice_from(name, name.data + i + 1), SLICE("."));
	}
	return false;
}

static Language
language_of_name(const Symbol *symbol)
{
	Slice name = symbol->name;
	Slice head = slice_up_to_any(name, "([<$");
	Slice last = path_base(head);

	if (slice_contains(name, SLICE("[c function]")))
		return LANGUAGE_RUBY;
	if (slice_contains(name, SLICE(";::")))
		return LANGUAGE_JVM;
	if (slice_contains(name, SLICE("::")))
		return slice_contains(name, SLICE("] ")) && slice_ends_with(name, SLICE("]"))
				   ? LANGUAGE_DOTNET
				   : rust_or_cpp(symbol);
	if (slice_contains(head, SLICE("!")))
		return LANGUAGE_DOTNET;
	if (name.data[0] == '.' || !slice_contains(name, SLICE(".")) ||
		slice_contains(head, SLICE(" ")) || is_clone(name))
		return LANGUAGE_NATIVE;
	if (slice_contains(name, SLICE("$")))
		return LANGUAGE_JVM;

	/* A class has a capital, and only an import path has a dot before a slash. */
	if (last.len < head.len)
		return last.len > 0 && is_upper(last.data[0]) &&
					   !slice_contains(slice_up_to_any(head, "/"), SLICE("."))
				   ? LANGUAGE_JVM
				   : LANGUAGE_GO;
	if (!slice_contains(head, SLICE(".")))
		return LANGUAGE_NATIVE;
	if (is_upper(name.data[0]))
	{
		Slice method = slice_after_last(head, SLICE("."));

		return slice_up_to_any(head, ".").len + 1 + method.len == head.len &&
					   (method.len == 0 || !is_upper(method.data[0]))
				   ? LANGUAGE_JVM
				   : LANGUAGE_DOTNET;
	}
	return has_dotted_class(head) && !slice_starts_with(name, SLICE("main.")) &&
				   !slice_contains(name, SLICE(".func1"))
			   ? LANGUAGE_JVM
			   : LANGUAGE_GO;
}

/* What JIT compilers and profilers put where a mapping has no file. */
static bool
is_no_binary(Slice binary)
{
	return slice_equal(binary, SLICE("jit")) || slice_ends_with(binary, SLICE(".map")) ||
		   slice_starts_with(binary, SLICE("[anon")) || slice_equal(binary, SLICE("//anon")) ||
		   slice_equal(binary, SLICE("[unknown]"));
}

static bool
is_kernel(const Symbol *symbol)
{
	return slice_starts_with(symbol->binary, SLICE("[kernel")) ||
		   slice_starts_with(path_base(symbol->binary), SLICE("vmlinu")) ||
		   slice_ends_with(symbol->name, SLICE("_[k]"));
}

/* Takes the library out of perf's "[libc.so.6]", and of async-profiler's "libc.so.6.write". */
static void
take_binary_from_name(Symbol *symbol)
{
	Slice name = symbol->name;
	const char *end = slice_find(name, SLICE(".so"));

	if (end == NULL)
		return;
	if (name.data[0] == '[' && slice_ends_with(name, SLICE("]")))
	{
		symbol->binary = (Slice){name.data + 1, name.len - 2};
		return;
	}
	name = slice_from(name, end + strlen(".so"));
	while ((name.len > 0 && is_decimal(name.data[0])) ||
		   (name.len > 1 && name.data[0] == '.' && is_decimal(name.data[1])))
		name = slice_from(name, name.data + 1);
	if ((name.len == 0 || name.data[0] == '.') &&
		(slice_starts_with(path_base(symbol->name), SLICE("lib")) || symbol->name.data[0] == '/'))
	{
		symbol->binary = slice_before(symbol->name, name.data);
		slice_skip(&name, SLICE("."));
		symbol->name = name;
	}
}

Symbol
symbol_read(Slice name, Slice file, Slice binary)
{
	Symbol symbol = {.name = {name.len > 0 ? name.data : "", Min(name.len, MAX_READ_BYTES)},
					 .file = plain_path(file.len > 0 ? file : SLICE("")),
					 .binary = plain_path(binary.len > 0 ? binary : SLICE(""))};

	slice_chop(&symbol.binary, SLICE(" (deleted)"));
	if (is_no_binary(symbol.binary))
		symbol.binary = SLICE("");
	if (is_kernel(&symbol))
		symbol.binary = KERNEL_BINARY;

	if (slice_starts_with(symbol.file, SLICE("?")))
		symbol.file = SLICE("");

	/* py-spy has a library where the source is unknown. */
	if (symbol.binary.len == 0 && (slice_ends_with(symbol.file, SLICE(".so")) ||
								   slice_contains(path_base(symbol.file), SLICE(".so."))))
	{
		symbol.binary = symbol.file;
		symbol.file = SLICE("");
	}
	if (symbol.file.len == 0)
		symbol.file = script_in_name(symbol.name);
	if (symbol.file.len == 0 && symbol.binary.len == 0)
		take_binary_from_name(&symbol);

	if (is_stand_in(symbol.name))
		return symbol;
	symbol.language =
		slice_equal(symbol.binary, KERNEL_BINARY) ? LANGUAGE_NATIVE : language_of_file(symbol.file);
	if (symbol.language == LANGUAGE_NONE)
		symbol.language = language_of_name(&symbol);
	return symbol;
}
