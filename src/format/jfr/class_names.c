/*
 * class_names.c
 *	  Taking serial numbers and addresses out of generated names.
 */
#include "postgres.h"

#include "core/varint.h"
#include "format/jfr/class_names.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"

/* Removes a run of these characters, and returns its length. */
static size_t
skip_any(Slice *text, const char *characters)
{
	size_t len = 0;

	while (len < text->len && text->data[len] != '\0' &&
		   strchr(characters, text->data[len]) != NULL)
		len++;
	*text = slice_from(*text, text->data + len);
	return len;
}

static bool
is_all(Slice text, const char *characters)
{
	return skip_any(&text, characters) > 0 && text.len == 0;
}

/* Removes a last part that is a separator, this prefix and a run of these characters. */
static bool
chop_number(Slice *name, Slice prefix, const char *characters)
{
	Slice rest = *name;

	while (rest.len > 0 && is_all((Slice){rest.data + rest.len - 1, 1}, characters))
		rest.len--;
	if (rest.len == name->len || !slice_chop(&rest, prefix) ||
		!(slice_chop(&rest, SLICE(".")) || slice_chop(&rest, SLICE("/")) ||
		  slice_chop(&rest, SLICE("+"))))
		return false;
	*name = rest;
	return true;
}

/* A hidden class's name ends in ".0x7f00", "/0x7f00", "+0x7f00.1831932724" or "/1831932724". */
static bool
chop_address(Slice *name)
{
	Slice rest = *name;
	bool has_hash = chop_number(&rest, SLICE(""), DIGITS);

	/* A library's version is no hash. */
	if (!chop_number(&rest, SLICE("0x"), HEX_DIGITS) &&
		!(has_hash && memchr(rest.data, '$', rest.len) != NULL))
		return false;
	*name = rest;
	return true;
}

/* Where the varying end of a class's name starts, or NULL. */
static const char *
varying_end(Slice name)
{
	static const char *const numbered[] = {"$$Lambda", "/$Proxy", "/GeneratedMethodAccessor",
										   "/GeneratedConstructorAccessor",
										   "/GeneratedSerializationConstructorAccessor"};
	Slice lambda = SLICE("$$Lambda$");
	Slice proxy = SLICE("BySpringCGLIB$$");
	Slice stem = name;
	const char *found;

	if ((found = slice_find_last(name, proxy)) != NULL)
		return found + proxy.len;
	if (chop_address(&name))
	{
		found = slice_find_last(name, lambda);
		return found != NULL ? found + lambda.len - 1 : name.data + name.len;
	}
	while (stem.len > 0 && isdigit((uint8) stem.data[stem.len - 1]))
		stem.len--;
	for (size_t i = 0; i < lengthof(numbered) && stem.len < name.len; i++)
		if (slice_ends_with(stem, slice_from_cstring(numbered[i])))
			return stem.data + stem.len;
	return NULL;
}

/* The name for a library that a jar unpacks under a new one each time, or NULL. */
static const char *
unpacked_library(Slice name)
{
	slice_chop(&name, SLICE(" (deleted)"));
	if (!slice_chop(&name, SLICE(".so")))
		return NULL;
	if (!slice_skip(&name, SLICE("/tmp/")))
		slice_skip(&name, SLICE("./tmp/"));
	slice_skip(&name, SLICE("lib"));

	if (slice_skip(&name, SLICE("zstd-jni-")) && is_all(name, DIGITS ".-"))
		return "libzstd-jni-_.so";
	if (!slice_skip(&name, SLICE("amazonCorrettoCryptoProvider")))
		return NULL;
	slice_skip(&name, SLICE("NativeLibraries."));
	return skip_any(&name, HEX_DIGITS) > 0 ? "libamazonCorrettoCryptoProvider_.so" : NULL;
}

void
jfr_steady_class_name(StringInfo name)
{
	const char *end = varying_end(buffer_contents(name));
	const char *library = unpacked_library(buffer_contents(name));

	if (end != NULL)
	{
		name->len = (int) (end - name->data);
		appendStringInfoChar(name, '_');
	}
	else if (library != NULL)
	{
		resetStringInfo(name);
		appendStringInfoString(name, library);
	}
}

Slice
jfr_steady_method_name(Slice name)
{
	const char *dot = slice_find_last(name, SLICE("."));
	const char *end = dot != NULL ? varying_end(slice_before(name, dot)) : NULL;
	StringInfoData steady;

	if (end == NULL)
		return name;
	initStringInfo(&steady);
	put_bytes(&steady, slice_before(name, end));
	appendStringInfoChar(&steady, '_');
	put_bytes(&steady, slice_from(name, dot));
	return buffer_contents(&steady);
}

void
jfr_spell_object_class(StringInfo name)
{
	static const char codes[] = "BCDFIJSZ";
	static const char *const primitives[] = {"byte", "char", "double", "float",
											 "int",	 "long", "short",  "boolean"};
	Slice element = slice_copy(buffer_contents(name));
	size_t dimensions = skip_any(&element, "[");

	if (dimensions > 0 && element.len == 1 && is_all(element, codes))
		element = slice_from_cstring(primitives[strchr(codes, element.data[0]) - codes]);
	else if (dimensions > 0 && slice_chop(&element, SLICE(";")))
		slice_skip(&element, SLICE("L"));
	resetStringInfo(name);
	put_bytes(name, element);
	jfr_steady_class_name(name);
	while (dimensions-- > 0)
		appendStringInfoString(name, "[]");
}
