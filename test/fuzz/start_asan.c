/*
 * start_asan.c
 *	  Starts a preloaded AddressSanitizer before any other library runs.
 *
 * Left alone, it starts on the first malloc.  In Debian's postgres that comes
 * from inside newlocale, whose lock the start then waits for.
 */
#include <stdlib.h>

__attribute__((constructor)) static void
start_asan(void)
{
	void *volatile block = malloc(1);

	free(block);
}
