# The flame graph's script and style become the initializers of C arrays.

EMBEDDED = src/format/svg/svg.js.inc src/format/svg/svg.css.inc
EXTRA_CLEAN += $(EMBEDDED)

src/format/svg/svg.o: $(EMBEDDED)

as_numbers = (od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g')

src/format/svg/svg.css.inc: src/format/svg/svg.css | directories
	$(as_numbers) <$< >$@

# A picture can load no module, so the two become one plain script.
src/format/svg/svg.js.inc: src/format/svg/frames.js src/format/svg/svg.js | directories
	(echo '(() => { "use strict";'; sed -e '/^import /d' -e 's/^export //' $^; echo '})();') | \
		$(as_numbers) >$@
