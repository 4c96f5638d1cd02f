/*
 * package.c
 *	  Names a frame's package as the users of its language do.
 *
 * Each language's function gives an empty string where it cannot tell.
 */
#include "postgres.h"

#include "ops/own/package.h"

/* Removes all up to the end of the last "mark", and returns true, if it is there. */
static bool
skip_past(Slice *text, Slice mark)
{
	size_t before = text->len;

	*text = slice_after_last(*text, mark);
	return text->len < before;
}

/* The same for a directory, given with both slashes, which may also start a relative path. */
static bool
skip_directory(Slice *path, Slice directory)
{
	return skip_past(path, directory) ||
		   slice_skip(path, slice_from(directory, directory.data + 1));
}

static Slice
before_last(Slice text, Slice mark)
{
	const char *end = slice_find_last(text, mark);

	return end != NULL ? slice_before(text, end) : SLICE("");
}

/* Of a directory such as "md-5-0.10.6" or "rack-3.0.0". */
static Slice
without_version(Slice directory)
{
	Slice name = before_last(slice_up_to_any(directory, "."), SLICE("-"));

	return name.len > 0 ? name : directory;
}

static Slice
go_package(const Symbol *symbol)
{
	Slice head = slice_up_to_any(symbol->name, "([");
	Slice last = slice_up_to_any(path_base(head), ".");
	Slice path = slice_before(head, last.data + last.len);
	char *plain;
	size_t len = 0;

	/* What the compiler generates, and assembly with no package. */
	if (path.len == head.len || slice_starts_with(head, SLICE("type:")) ||
		slice_starts_with(head, SLICE("type..")) || slice_starts_with(head, SLICE("go:")))
		return SLICE("runtime");
	skip_directory(&path, SLICE("/vendor/"));

	/* The linker escapes the dots of the last element: "gopkg.in/yaml%2ev3". */
	plain = palloc(path.len);
	while (path.len > 0)
	{
		if (path.data[0] == '%' && slice_skip(&path, SLICE("%2e")))
			plain[len++] = '.';
		else
		{
			plain[len++] = path.data[0];
			path = slice_from(path, path.data + 1);
		}
	}
	return (Slice){plain, len};
}

/* "java/util/Map" of "java/util/Map$Entry.get", "int java.util.Map.size()" or
 * "Ljava/util/Map;::size". */
static Slice
jvm_outer_class(Slice name)
{
	Slice method = slice_after_last(slice_up_to_any(name, "("), SLICE(" "));
	Slice class = before_last(method, SLICE("."));

	if (slice_contains(method, SLICE(";::")) && slice_skip(&method, SLICE("L")))
		class = slice_up_to_any(method, ";");
	return slice_translate(slice_up_to_any(class, "$"), '.', '/');
}

/* A class of the unnamed package stands for itself. */
static Slice
jvm_package(const Symbol *symbol)
{
	Slice class = jvm_outer_class(symbol->name);
	Slice directory = before_last(class, SLICE("/"));

	return directory.len > 0 ? slice_translate(directory, '/', '.') : class;
}

/* Removes the entry of sys.path, as far as a path shows it.  False if it does not. */
static bool
skip_python_root(Slice *path)
{
	static const char *const usual_roots[] = {"/usr/src/app/", "/app/", "/code/", "/var/task/"};

	if (skip_directory(path, SLICE("/site-packages/")) ||
		skip_directory(path, SLICE("/dist-packages/")) || skip_past(path, SLICE("/Lib/")))
		return true;
	if (skip_past(path, SLICE("/lib/python")) || skip_past(path, SLICE("/lib64/python")))
	{
		*path = slice_from(*path, path->data + slice_up_to_any(*path, "/").len);
		return slice_skip(path, SLICE("/"));
	}
	for (size_t i = 0; i < lengthof(usual_roots); i++)
		if (slice_skip(path, slice_from_cstring(usual_roots[i])))
			break;
	skip_directory(path, SLICE("/src/"));
	return !slice_starts_with(*path, SLICE("/")) && !slice_starts_with(*path, SLICE("../")) &&
		   !slice_contains(*path, SLICE(":/"));
}

static Slice
python_module(const Symbol *symbol)
{
	Slice path = symbol->file;
	bool is_rooted;

	if (slice_skip(&path, SLICE("<frozen ")))
		return slice_up_to_any(path, ">");
	is_rooted = skip_python_root(&path);
	path = before_last(path, SLICE("."));

	/* Most modules are in a package, and many are called "views" or "models". */
	if (!is_rooted)
	{
		Slice parent = path_base(before_last(path, SLICE("/")));

		path = parent.len > 0 && parent.data[0] != '.' ? slice_from(path, parent.data)
													   : path_base(path);
	}
	slice_chop(&path, SLICE("/__init__"));
	return slice_translate(path, '/', '.');
}

/* A script outside any package is a module of its own. */
static Slice
npm_package(const Symbol *symbol)
{
	Slice path = symbol->file;
	Slice package;

	if (slice_starts_with(path, SLICE("node:")))
		return slice_up_to_any(path, "/");
	if (!skip_directory(&path, SLICE("/node_modules/")))
		return path;
	package = slice_up_to_any(path, "/");
	if (slice_starts_with(package, SLICE("@")) && package.len < path.len)
		package.len += 1 + slice_up_to_any(slice_from(path, path.data + package.len + 1), "/").len;
	return package;
}

static Slice
ruby_gem(const Symbol *symbol)
{
	Slice path = symbol->file;

	if (slice_contains(symbol->name, SLICE("[c function]")) ||
		slice_starts_with(path, SLICE("<internal:")))
		return SLICE("ruby");
	if (skip_directory(&path, SLICE("/gems/")))
		return without_version(slice_up_to_any(path, "/"));

	/* The standard library is in a directory named after the version. */
	if (skip_past(&path, SLICE("/lib/ruby/")))
	{
		path = slice_from(path, path.data + slice_up_to_any(path, "/").len);
		slice_skip(&path, SLICE("/"));
		return slice_up_to_any(path, "/.");
	}
	return path;
}

/* The crate that a path or a type starts with; none for "T", "u8" or "[T]". */
static Slice
leading_crate(Slice path)
{
	size_t len = 0;

	while (slice_skip(&path, SLICE("<")) || slice_skip(&path, SLICE("&")) ||
		   slice_skip(&path, SLICE("mut ")) || slice_skip(&path, SLICE("*const ")) ||
		   slice_skip(&path, SLICE("*")) || slice_skip(&path, SLICE("dyn ")))
		;
	while (len < path.len && is_identifier_byte(path.data[len]))
		len++;
	return (Slice){path.data,
				   slice_starts_with(slice_from(path, path.data + len), SLICE("::")) ? len : 0};
}

/* The trait of "<Type as Trait>::method", where the type may hold an "as" of its own. */
static Slice
implemented_trait(Slice name)
{
	int depth = 0;

	for (size_t i = 0; i < name.len && (i == 0 || depth > 0); i++)
	{
		Slice rest = slice_from(name, name.data + i);

		depth += (name.data[i] == '<') - (name.data[i] == '>' && i > 0 && name.data[i - 1] != '-');
		if (depth == 1 && slice_skip(&rest, SLICE(" as ")))
			return rest;
	}
	return SLICE("");
}

static bool
is_standard_crate(Slice crate)
{
	return slice_equal(crate, SLICE("core")) || slice_equal(crate, SLICE("alloc")) ||
		   slice_equal(crate, SLICE("std"));
}

/* Inlined functions often have only their last name. */
static Slice
crate_of_file(Slice path)
{
	Slice root = before_last(path, SLICE("/src/"));

	if (slice_ends_with(before_last(root, SLICE("/")), SLICE("/library")))
		return path_base(root);
	if (slice_contains(root, SLICE("/registry/src/")) || slice_contains(root, SLICE("/rust/deps/")))
		return slice_translate(without_version(path_base(root)), '-', '_');
	return SLICE("");
}

/* An impl is in its type's crate or its trait's, and the standard library knows no other's. */
static Slice
rust_crate(const Symbol *symbol)
{
	Slice crate = leading_crate(symbol->name);
	Slice trait_crate = leading_crate(implemented_trait(symbol->name));

	if (trait_crate.len > 0 &&
		(crate.len == 0 || (is_standard_crate(crate) && !is_standard_crate(trait_crate))))
		return trait_crate;
	if (crate.len == 0)
		crate = crate_of_file(symbol->file);
	return crate.len == 0 && slice_starts_with(symbol->name, SLICE("<")) ? SLICE("core") : crate;
}

/* Of "Assembly!Class.Method" or "void [Assembly] Class::Method()".  Else the namespace. */
static Slice
dotnet_assembly(const Symbol *symbol)
{
	Slice head = slice_up_to_any(symbol->name, "(");
	Slice assembly = path_base(symbol->file);
	Slice class;

	if (slice_contains(head, SLICE("::")))
		return slice_after_last(before_last(head, SLICE("] ")), SLICE("["));
	head = slice_up_to_any(head, "<[");
	if (slice_contains(head, SLICE("!")))
	{
		assembly = slice_up_to_any(head, "!");
		slice_chop(&assembly, SLICE(".il"));
		slice_chop(&assembly, SLICE(".dll"));
		return assembly;
	}
	if (slice_chop(&assembly, SLICE(".dll")))
		return assembly;
	class = before_last(head, SLICE("."));
	slice_chop(&class, SLICE(".")); /* before ".ctor" */
	return slice_contains(class, SLICE(".")) ? before_last(class, SLICE(".")) : class;
}

static Slice
package_by_language(const Symbol *symbol)
{
	switch (symbol->language)
	{
		case LANGUAGE_GO:
			return go_package(symbol);
		case LANGUAGE_JVM:
			return jvm_package(symbol);
		case LANGUAGE_PYTHON:
			return python_module(symbol);
		case LANGUAGE_NODE:
			return npm_package(symbol);
		case LANGUAGE_RUBY:
			return ruby_gem(symbol);
		case LANGUAGE_RUST:
			return rust_crate(symbol);
		case LANGUAGE_DOTNET:
			return dotnet_assembly(symbol);
		case LANGUAGE_NATIVE:
		case LANGUAGE_NONE:
			break;
	}
	return SLICE("");
}

Slice
symbol_package(const Symbol *symbol)
{
	Slice package = package_by_language(symbol);

	if (package.len == 0)
		package = path_base(symbol->binary);

	/* "(other)" and its like stay apart. */
	if (package.len == 0 && symbol->language == LANGUAGE_NONE && symbol->name.len > 0 &&
		!is_identifier_byte(symbol->name.data[0]))
		package = symbol->name;
	return package.len > 0 ? package : UNKNOWN_PACKAGE;
}

Slice
symbol_source_path(const Symbol *symbol)
{
	Slice extension = symbol->file.len > 0 ? symbol->file : SLICE(".java");
	Slice class;
	char *path;

	if (symbol->language != LANGUAGE_JVM || slice_contains(symbol->file, SLICE("/")))
		return symbol->file;
	class = jvm_outer_class(symbol->name);
	if (symbol->file.len > 0)
		class.len -= path_base(class).len;
	path = palloc(class.len + extension.len);
	memcpy(path, class.data, class.len);
	memcpy(path + class.len, extension.data, extension.len);
	return (Slice){path, class.len + extension.len};
}
