# The flame graph's script and style become the initializers of C arrays.

EMBEDDED = src/format/svg/svg.js.inc src/format/svg/svg.css.inc
EXTRA_CLEAN += $(EMBEDDED)

src/format/svg/svg.o: $(EMBEDDED)

$(EMBEDDED): %.inc: % | directories
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@
