# pgpprof, where libcurl and Jansson are installed.

CURL_CONFIG ?= curl-config
CURL_LIBS := $(shell $(CURL_CONFIG) --libs 2>/dev/null)
CLIENT_OBJS := $(patsubst $(here)/%.c,%.o,$(wildcard $(here)/src/client/*.c $(here)/src/client/*/*.c))
CLIENT_PROTOS = profile
has_headers = $(shell $(CC) $(CPPFLAGS) -E $(1:%=-include %) -x c /dev/null >/dev/null 2>&1 && echo yes)

# Reading binaries takes libdw and libiberty.  Without them, or with WITH_SYMBOLS=, the rest is built.
WITH_SYMBOLS ?= $(call has_headers,elfutils/libdwfl.h libiberty/demangle.h)
ifeq ($(WITH_SYMBOLS),)
CLIENT_OBJS := $(filter-out src/client/symbols/%,$(CLIENT_OBJS))
else
CLIENT_OBJS := $(filter-out src/client/no_symbols.o,$(CLIENT_OBJS))
CLIENT_LIBS += -ldw -lelf -liberty
endif

# Likewise, serving takes libmicrohttpd and GnuTLS.
WITH_SERVER ?= $(call has_headers,microhttpd.h gnutls/gnutls.h)
ifeq ($(WITH_SERVER),)
CLIENT_OBJS := $(filter-out src/client/server/%,$(CLIENT_OBJS))
else
CLIENT_OBJS := $(filter-out src/client/no_server.o,$(CLIENT_OBJS))
CLIENT_PROTOS += google otlp push querier types
CLIENT_LIBS += -lmicrohttpd -lgnutls -ldeflate
endif

# The explorer's files become the entries of a C array.
WEB_FILES := $(sort $(wildcard $(here)/src/client/web/*)) $(here)/src/format/svg/frames.js
EXTRA_CLEAN += src/client/web.inc

src/client/server/page.o: src/client/web.inc
src/client/web.inc: $(WEB_FILES) | directories
	for path in $(WEB_FILES:$(here)/src/%=%); do \
		echo "{\"$$path\", (const unsigned char[]){"; $(as_numbers) <$(here)/src/$$path; echo '0}},'; \
	done >$@

# So do the statements, each a name and a text, without their comments.
SQL_FILES := $(sort $(wildcard $(here)/src/client/sql/*.sql))
EXTRA_CLEAN += src/client/sql.inc

generated src/client/db/statement.o: src/client/sql.inc
src/client/sql.inc: $(SQL_FILES) | directories
	awk '/^-- name: / { print end "{\"" $$3 "\","; end = "},"; newline = "" } /^--/ || !NF { next } \
		{ gsub(/[\\"]/, "\\\\&"); print "\"" newline $$0 "\""; newline = "\\n" } END { print end }' $^ >$@

# Relabel rules take PCRE2, and PostgreSQL's MD5, which takes OpenSSL where the server has that.
CLIENT_LIBS += -lpcre2-8 $(filter -lcrypto,$(LIBS))

CLIENT_GENERATED = $(CLIENT_PROTOS:%=proto/%.pb-c.h)

EXTRA_CLEAN += pgpprof $(CLIENT_OBJS) $(CLIENT_OBJS:.o=.d) $(CLIENT_PROTOS:%=proto/%.pb-c.[chod])

.PHONY: client install-client uninstall-client
all: client
install: install-client
uninstall: uninstall-client

uninstall-client:
	rm -f '$(DESTDIR)$(bindir)/pgpprof'

$(CLIENT_OBJS): override CPPFLAGS += -I$(includedir) -DPGPPROF_VERSION='"$(EXTVERSION)"'
$(CLIENT_OBJS): pprof.control

# CLIENT_COPT has flags for the client alone, such as the sanitizers'.
$(CLIENT_OBJS): override CFLAGS += -pthread $(CLIENT_COPT)
$(CLIENT_OBJS) $(CLIENT_GENERATED:.h=.o): | directories $(CLIENT_GENERATED)
-include $(CLIENT_OBJS:.o=.d)

link_client = $(CC) $(CFLAGS) -pthread $(CLIENT_COPT) $^ $(LDFLAGS) $(LDFLAGS_EX) -L$(pkglibdir) \
	-lpgcommon -lpgport $(libpq) $(CURL_LIBS) $(CLIENT_LIBS) -lprotobuf-c -ljansson -lm -o $@

# For scripts/fuzz: the server without its start and its pool.
fuzz-server: test/fuzz/server.c $(CLIENT_GENERATED:.h=.o) \
		$(filter-out %/serve.o %/pool.o %/listener.o %/exporter.o,$(filter src/client/server/%,$(CLIENT_OBJS))) \
		$(patsubst %,src/client/%.o,clock labels log process repeats retry text db/database db/login db/message db/statement) \
		$(filter src/client/source/% src/client/upkeep/%,$(CLIENT_OBJS))
	$(link_client) $(CPPFLAGS) -I$(includedir)

# From its sources, since scripts/fuzz may be making the server's objects at the same time.
fuzz-discovery: test/fuzz/discovery.c $(patsubst %,src/client/%.c,help labels log options process repeats scrape/endpoint \
		scrape/url $(addprefix discovery/,candidate groups pods provider relabel relabel_config))
	$(link_client) -lcurl $(CPPFLAGS) -I$(includedir) -DPGPPROF_VERSION='""'

fuzz-activity: test/fuzz/activity.c $(patsubst %,src/client/%.c,text activity/address activity/sql_text)
	$(link_client) $(CPPFLAGS) -I$(includedir)

ifeq ($(and $(CURL_LIBS),$(call has_headers,jansson.h)),)

client:
	@echo 'libcurl or Jansson is not installed, so pgpprof is not built'

else

client: pgpprof

$(CLIENT_OBJS): override CPPFLAGS += $(shell $(CURL_CONFIG) --cflags)

pgpprof: $(CLIENT_OBJS) $(CLIENT_GENERATED:.h=.o)
	$(link_client)

install-client: pgpprof
	$(MKDIR_P) '$(DESTDIR)$(bindir)'
	$(INSTALL_PROGRAM) $< '$(DESTDIR)$(bindir)'

endif
