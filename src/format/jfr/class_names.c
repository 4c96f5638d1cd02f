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

/* "12", "$669.0x0000000800fd7318", "$4/1831932724" or ".0x00007ffa600c4da0". */
static bool
is_lambda_suffix(Slice text)
{
	if (is_all(text, DIGITS))
		return true;
	slice_skip(&text, SLICE("$"));
	skip_any(&text, DIGITS);
	if (!slice_skip(&text, SLICE(".")) && !slice_skip(&text, SLICE("/")))
		return false;
	slice_skip(&text, SLICE("0x"));
	return is_all(text, HEX_DIGITS);
}

/* Where the varying end of a class's name starts, or NULL. */
static const char *
varying_end(Slice name)
{
	Slice lambda = SLICE("$$Lambda");
	Slice proxy = SLICE("$$EnhancerBySpringCGLIB$$");
	Slice rest = name;
	const char *found;

	if (slice_skip(&rest, SLICE("jdk/internal/reflect/GeneratedMethodAccessor")) &&
		is_all(rest, DIGITS))
		return rest.data;
	if (memchr(name.data, '$', name.len) == NULL)
		return NULL;
	if ((found = slice_find_last(name, proxy)) != NULL)
		return found + proxy.len;
	found = slice_find_last(name, lambda);
	return found != NULL && is_lambda_suffix(slice_from(name, found + lambda.len))
			   ? found + lambda.len
			   : NULL;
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
