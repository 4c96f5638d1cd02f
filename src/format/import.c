/*
 * import.c
 *	  Reading a file of any format.
 */
#include "postgres.h"

#include "format/compression.h"
#include "format/folded/folded.h"
#include "format/import.h"
#include "format/perf/perf.h"
#include "format/pprof/pprof.h"
#include "format/raw/raw.h"
#include "format/sniff.h"
#include "format/v8/cpuprofile.h"

StoredProfile *
import_file(Slice file)
{
	file = file_decompress(file);
	switch (sniff_input(file))
	{
		case INPUT_RAW:
			return raw_read(file);
		case INPUT_FOLDED:
			return folded_read(file, (ValueType){SLICE("samples"), SLICE("count")});
		case INPUT_PERF:
			return perf_read(file);
		case INPUT_CPUPROFILE:
			return cpuprofile_read(file);
		default:
			return pprof_read(file);
	}
}
