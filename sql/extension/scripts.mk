# The extension's scripts: one that installs it, and one that updates from each release.
#
# They share today's definitions, so none is kept twice.  Public routines are made with CREATE OR
# REPLACE, and an update first drops the private ones.  Only what cannot be made again is apart.

parts := $(here)/sql/extension
migrations := $(here)/sql/migrations
in = $(patsubst %,$(parts)/$(1)/%.sql,$(2))

# In the order in which they are made: a body in standard SQL comes after all that it calls.
type_definitions := $(call in,type,io comparison files statistics reading call_sites merging labels deltas \
	text_formats jfr reports reshaping flame_graphs symbols)
definitions := $(type_definitions) $(call in,type,codeowners) \
	$(call in,store/schema,language types c_functions levels meanings) \
	$(call in,store/access,entry grants policies) \
	$(call in,store/members,calls divided_tables sight) \
	$(call in,store/schema,partitions dependents replication tables views create) \
	$(call in,store/query,scans rows owners plan) $(call in,store/members,questions) \
	$(call in,store/query,columns presence sum_choice profiles notices timelines minutes pickers reports \
		costs calendar usage comparisons groups regressions slowdowns deploys shards) \
	$(call in,store/ingest,row_writes labels sources series_limit series times senders baselines ingest symbols \
		files paths codeowners) \
	$(call in,store/maintain,rollups unbounded_labels delete packing sums tallies retention retentions retirement \
		forgetting folded_guards steps failures progress maintain schedule health problems) \
	$(call in,store/members,handover routing copies views distribute) \
	$(call in,pyroscope,common pushes otlp_pushes querier_requests querier_labels querier_exemplars querier_series \
		querier_stacks querier_unbuilt querier_methods) \
	$(call in,pyroscope,copy_tasks copy_overlap copy_steps copy) \
	$(addprefix $(migrations)/,released_names.sql upgrade.sql) $(sort $(wildcard $(migrations)/store_*.sql))

# What the catalog of each release lacks, of the things that are made only once.
missing_from_1.1 := $(parts)/once/members.sql
missing_from_1.0 := $(parts)/once/store.sql $(missing_from_1.1)

# make lists a repeated prerequisite only at its first place.
pprof--$(EXTVERSION).sql: $(addprefix $(parts)/,header.sql once/shell.sql type/io.sql once/type.sql) \
		$(type_definitions) $(parts)/once/operators.sql $(missing_from_1.0) $(definitions)
	cat $^ >$@

.SECONDEXPANSION:
pprof--%--$(EXTVERSION).sql: $(parts)/header.sql $(migrations)/drop_private.sql $$(missing_from_$$*) \
		$(definitions) $(migrations)/upgrade_stores.sql
	cat $^ >$@
