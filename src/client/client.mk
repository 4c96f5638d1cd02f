# pgpprof, where libcurl is installed.

CURL_CONFIG ?= curl-config
CURL_LIBS := $(shell $(CURL_CONFIG) --libs 2>/dev/null)
CLIENT_OBJS := $(patsubst $(here)/%.c,%.o,$(wildcard $(here)/src/client/*.c $(here)/src/client/*/*.c))

# Reading binaries takes libdw and libiberty.  Without them, or with WITH_SYMBOLS=, the rest is built.
WITH_SYMBOLS ?= $(shell $(CC) $(CPPFLAGS) -E -include elfutils/libdwfl.h -include libiberty/demangle.h \
	-x c /dev/null >/dev/null 2>&1 && echo yes)
ifeq ($(WITH_SYMBOLS),)
CLIENT_OBJS := $(filter-out src/client/symbols/%,$(CLIENT_OBJS))
else
CLIENT_OBJS := $(filter-out src/client/no_symbols.o,$(CLIENT_OBJS))
SYMBOLS_OBJS = proto/profile.pb-c.o
SYMBOLS_LIBS = -ldw -lelf -liberty -lprotobuf-c
endif

EXTRA_CLEAN += pgpprof $(CLIENT_OBJS) $(CLIENT_OBJS:.o=.d)

.PHONY: client install-client uninstall-client
all: client
install: install-client
uninstall: uninstall-client

uninstall-client:
	rm -f '$(DESTDIR)$(bindir)/pgpprof'

ifeq ($(CURL_LIBS),)

client:
	@echo 'libcurl is not installed, so pgpprof is not built'

else

client: pgpprof

$(CLIENT_OBJS): override CPPFLAGS += -I$(includedir) -DPGPPROF_VERSION='"$(EXTVERSION)"' \
	$(shell $(CURL_CONFIG) --cflags)
$(CLIENT_OBJS): override CFLAGS += -pthread
$(CLIENT_OBJS): | directories proto/profile.pb-c.h
-include $(CLIENT_OBJS:.o=.d)

pgpprof: $(CLIENT_OBJS) $(SYMBOLS_OBJS)
	$(CC) $(CFLAGS) -pthread $^ $(LDFLAGS) $(LDFLAGS_EX) -L$(pkglibdir) -lpgcommon -lpgport $(libpq) \
		$(CURL_LIBS) $(SYMBOLS_LIBS) -lm -o $@

install-client: pgpprof
	$(MKDIR_P) '$(DESTDIR)$(bindir)'
	$(INSTALL_PROGRAM) $< '$(DESTDIR)$(bindir)'

endif
