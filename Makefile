# An ordinary PGXS extension, plus a few goals that are scripts.

PG_CONFIG ?= pg_config
here := $(patsubst %/,%,$(dir $(firstword $(MAKEFILE_LIST))))

# These install what they need, so they must work before PGXS exists.
SCRIPT_GOALS = demo test bench lint fuzz dist deb

ifneq ($(filter $(SCRIPT_GOALS),$(MAKECMDGOALS)),)

.PHONY: $(SCRIPT_GOALS)
$(SCRIPT_GOALS):
	@$(here)/scripts/$@

else

VERSION := $(shell sed -n "s/^default_version = '\(.*\)'/\1/p" $(here)/pprof.control)
SOURCES := $(wildcard $(patsubst %,$(here)/src/%/*.c,core format ops pg))

EXTENSION = pprof
MODULE_big = pprof
OBJS := proto/profile.pb-c.o $(SOURCES:$(here)/%.c=%.o)
DATA_built = pprof--$(VERSION).sql
EXTRA_CLEAN = proto/profile.pb-c.[ch] $(OBJS:.o=.d)

REGRESS = setup $(filter-out setup,$(sort $(basename $(notdir $(wildcard $(here)/sql/*.sql)))))
REGRESS_OPTS = --inputdir=$(here) --encoding=UTF8 --no-locale

# PostgreSQL 16 and later hide an extension's own symbols like this by themselves.
PG_CPPFLAGS = -I$(here)/src -I. -DPGDLLEXPORT='__attribute__((visibility("default")))'
PG_CFLAGS = -fvisibility=hidden -MMD -MP
SHLIB_LINK = -lprotobuf-c -ldeflate -lz -lzstd -lm

# No function here is small enough for the JIT to inline.
override with_llvm = no

PGXS := $(shell $(PG_CONFIG) --pgxs)
ifeq ($(wildcard $(PGXS)),)
$(error PGXS not found: install PostgreSQL's server headers, or set PG_CONFIG)
endif
include $(PGXS)

$(DATA_built): $(sort $(wildcard $(here)/sql/extension/*.sql))
	cat $^ >$@

proto/%.pb-c.c proto/%.pb-c.h: proto/%.proto
	protoc-c --proto_path=$(<D) --c_out=proto $<

$(OBJS): | proto/profile.pb-c.h directories

# For builds outside the source tree.
.PHONY: directories
directories:
	@mkdir -p $(sort $(dir $(OBJS)))
proto/profile.pb-c.h proto/profile.pb-c.c: | directories

-include $(OBJS:.o=.d)
include $(here)/src/format/embed.mk
-include $(here)/src/client/client.mk

endif
