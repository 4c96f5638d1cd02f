# An ordinary PGXS extension, plus a few goals that are scripts.

PG_CONFIG ?= pg_config
here := $(patsubst %/,%,$(dir $(firstword $(MAKEFILE_LIST))))

# These install what they need, so they must work before PGXS exists.
SCRIPT_GOALS = demo explore test test-agents bench lint fuzz dist deb

ifneq ($(filter $(SCRIPT_GOALS),$(MAKECMDGOALS)),)

.PHONY: $(SCRIPT_GOALS)
$(SCRIPT_GOALS):
	@$(here)/scripts/$@

else

EXTVERSION := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" $(here)/pprof.control)
RELEASES = 1.0 1.1
SOURCES := $(wildcard $(patsubst %,$(here)/src/%/*.c,core format format/* ops/* pack pg pyroscope store/*)) $(TEST_SOURCES:%=$(here)/%)

EXTENSION = pprof
MODULE_big = pprof
OBJS := proto/profile.pb-c.o $(SOURCES:$(here)/%.c=%.o)
DATA_built = pprof--$(EXTVERSION).sql $(RELEASES:%=pprof--%--$(EXTVERSION).sql)
EXTRA_CLEAN = proto/profile.pb-c.[ch] $(OBJS:.o=.d)

REGRESS = setup $(filter-out setup,$(sort $(basename $(notdir $(wildcard $(here)/sql/*.sql)))))
REGRESS_OPTS = --inputdir=$(here) --encoding=UTF8 --no-locale

PG_CPPFLAGS = -I$(here)/src -I. -DPPROF_VERSION='"$(EXTVERSION)"'
PG_CFLAGS = -MMD -MP
SHLIB_LINK = -lprotobuf-c -ldeflate -lz -lzstd -llz4 -lpcre2-32 -lm $(TEST_LIBS)

# No function here is small enough for the JIT to inline.
override with_llvm = no

PGXS := $(shell $(PG_CONFIG) --pgxs)
ifeq ($(wildcard $(PGXS)),)
$(error PGXS not found: install PostgreSQL's server headers, or set PG_CONFIG)
endif
include $(PGXS)

# Keep the extension's own symbols from clashing with those of others.
ifeq ($(PORTNAME),linux)
override CFLAGS += -fno-semantic-interposition
SHLIB_LINK += -Wl,--version-script=$(here)/src/pg/exports.map
endif

proto/%.pb-c.c proto/%.pb-c.h: proto/%.proto | directories
	protoc-c --proto_path=$(<D) --c_out=proto $<

src/store/access/catalog.o: pprof.control
$(OBJS): | proto/profile.pb-c.h directories

# For builds outside the source tree, which must find its sources but not its objects.
VPATH =
$(foreach suffix,c control css js proto,$(eval vpath %.$(suffix) $(here)))
.PHONY: directories
directories:
	@mkdir -p $(sort $(dir $(OBJS) $(CLIENT_OBJS)))

-include $(OBJS:.o=.d)
include $(here)/sql/extension/scripts.mk
include $(here)/src/format/svg/embed.mk
include $(here)/src/client/client.mk

# For clang-tidy.
.PHONY: generated
generated: proto/profile.pb-c.h $(CLIENT_GENERATED) $(EMBEDDED) src/client/web.inc

endif
