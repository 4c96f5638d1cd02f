// Writes tcmalloc's growth and sampled heap as a program exits.  Only C++ can ask for them.
#include <cstdio>
#include <cstdlib>
#include <gperftools/malloc_extension.h>

static void
save(const char *variable, void (MallocExtension::*get)(std::string *))
{
	const char *path = getenv(variable);
	FILE *file = path != nullptr ? fopen(path, "w") : nullptr;
	std::string text;

	if (file == nullptr)
		return;
	(MallocExtension::instance()->*get)(&text);
	fputs(text.c_str(), file);
	fclose(file);
}

static void __attribute__((destructor)) save_all()
{
	save("GROWTH_FILE", &MallocExtension::GetHeapGrowthStacks);
	save("SAMPLE_FILE", &MallocExtension::GetHeapSample);
}
