# The extension's scripts: one that installs it, and one that updates from each release.
#
# They share today's definitions, so none is kept twice.  Public routines are made with CREATE OR
# REPLACE, and an update first drops the private ones.  Only what cannot be made again is apart.

parts := $(here)/sql/extension
migrations := $(here)/sql/migrations
parts_in = $(sort $(wildcard $(parts)/$(1)/*.sql))

definitions := $(call parts_in,type) $(call parts_in,store) $(call parts_in,layout) \
	$(addprefix $(migrations)/,released_names.sql upgrade.sql) $(sort $(wildcard $(migrations)/store_*.sql))

# What the catalog of each release lacks, of the things that are made only once.
missing_from_1.1 :=
missing_from_1.0 := $(parts)/once/store.sql $(missing_from_1.1)

# make lists a repeated prerequisite only at its first place.
pprof--$(EXTVERSION).sql: $(addprefix $(parts)/,header.sql once/shell.sql type/10_io.sql once/type.sql) \
		$(call parts_in,type) $(parts)/once/operators.sql $(missing_from_1.0) $(definitions)
	cat $^ >$@

.SECONDEXPANSION:
pprof--%--$(EXTVERSION).sql: $(parts)/header.sql $(migrations)/drop_private.sql $$(missing_from_$$*) \
		$(definitions) $(migrations)/upgrade_stores.sql
	cat $^ >$@
