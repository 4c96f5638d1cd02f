# The extension's scripts, joined from these parts.
#
# A fresh install and the update from the last release share every part that can be run again, so
# no definition is kept twice.  What can be made only once is in once/.

parts := $(here)/sql/extension
parts_in = $(sort $(wildcard $(parts)/$(1)/*.sql))
shared_parts := $(call parts_in,type) $(call parts_in,store) $(call parts_in,layout)

# make lists a repeated prerequisite only at its first place.
pprof--$(EXTVERSION).sql: $(addprefix $(parts)/,header.sql once/shell.sql type/10_io.sql once/type.sql) \
		$(call parts_in,type) $(parts)/once/operators.sql $(shared_parts)
	cat $^ >$@

pprof--$(LAST_RELEASE)--$(EXTVERSION).sql: $(parts)/header.sql $(shared_parts) $(parts)/update.sql
	cat $^ >$@
