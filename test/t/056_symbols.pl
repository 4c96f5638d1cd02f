# pgpprof symbols and load --binary, on real binaries and profiles, against addr2line.
use strict;
use warnings;
use ClientTest qw(client wait_for start_program start_listener stop_program);
use File::Copy qw(copy);
use PostgreSQL::Test::Utils;
use PprofTest qw(start_node literal write_file run);
use Test::More;

plan skip_all => 'g++ and binutils are not installed' if grep { !installed($_) } qw(g++ addr2line objcopy);

my $node = start_node('symbols');
my $directory = PostgreSQL::Test::Utils::tempdir;
my $source = "$ENV{TESTDIR}/test/native/inlined.cc";
my $price = 'shop::price(std::vector<unsigned long, std::allocator<unsigned long> >&, int)';

local @ENV{qw(PGHOST PGPORT PGDATABASE)} = ($node->host, $node->port, 'postgres');
delete local @ENV{ 'DEBUGINFOD_URLS', grep { /_proxy$/i } keys %ENV };
local $ENV{DEBUGINFOD_CACHE_PATH} = "$directory/cache";
chdir $directory or die "$directory: $!";
mkdir $_ or die "$_: $!" for qw(full split served);
sql('SELECT pprof_create_store()');

sub sql { my ($query) = @_; return $node->safe_psql('postgres', $query); }

sub installed
{
	my ($name) = @_;
	return scalar grep { -x "$_/$name" } split /:/, $ENV{PATH};
}

sub must
{
	my (@command) = @_;
	my ($status, $output, $messages) = run(@command);

	die "@command: $messages" if $status;
	return $output;
}

sub build_id { my ($file) = @_; return (must('readelf', '-n', $file) =~ /Build ID: (\w+)/)[0]; }

# What turns an offset of the file's code into its address.
sub shift_of
{
	my ($file) = @_;
	my ($offset, $address) = must('readelf', '-lW', $file) =~ /^ +LOAD +(\w+) (\w+) .* R E /m;

	return hex($address) - hex $offset;
}

# For each offset, its frames as "name file:line", innermost first.
sub addr2line
{
	my ($file, @offsets) = @_;
	my $shift = shift_of($file);
	my $output = must('addr2line', '-afiC', '-e', $file, \join "\n", map { sprintf '%x', $_ + $shift } @offsets);
	my (undef, @answers) = split /^0x\w+\n/m, $output =~ s/ \(discriminator \d+\)//gr;

	# It gives a static function's bare name until it has been asked for an address where nothing is inlined.
	s/^price$/$price/mg for @answers;
	s/^.*:\?$|^\?\?:0$/:0/mg for @answers;
	return map { s/(.*)\n(.*)\n/$1 $2|/gr =~ s/^\?\? :0\|$/\n/r } @answers;
}

# The same of a profile's locations in one binary: a list of [offset, frames].
sub frames_in
{
	my ($profile, $name) = @_;
	my $raw = sql("SELECT pprof_to_raw($profile)");
	my (%shifts, @found);

	$shifts{ $_->[0] } = hex($_->[2]) - hex $_->[1]
	  for map { [m{^(\d+): (\w+)/\w+/(\w+) }] } grep { m{^\d+: 0x\w+/\S+ (\S*/)?\Q$name\E } } split /\n/, "$raw ";
	for (split /^(?= *\d+: 0x)/m, ($raw =~ /^Locations\n(.*)^Mappings/ms)[0])
	{
		my ($address, $mapping, $frames) = /^ *\d+: (\w+) M=(\d+) ?(.*)/s or next;

		next unless exists $shifts{$mapping};
		push @found, [ hex($address) + $shifts{$mapping}, $frames =~ s/^ *(.*:\d+):0 s=0.*\n/$1|/mgr ];
	}
	return @found;
}

# A profile with a frame at each offset, as if the file were loaded at 0x7000000.
sub profile_at
{
	my ($name, $id, @offsets) = @_;
	my @numbers = 1 .. @offsets;

	return write_file('offsets.txt',
		    "Samples:\nsamples/count\n"
		  . join('', map { "1: $_\n" } @numbers)
		  . "Locations\n"
		  . join('', map { sprintf "%d: 0x%x M=1\n", $_, 0x7000000 + $offsets[ $_ - 1 ] } @numbers)
		  . "Mappings\n1: 0x7000000/0x9000000/0x0 $name $id\n");
}

# Offsets within the functions that match, so many bytes apart.
sub offsets_in
{
	my ($file, $pattern, $step) = @_;
	my $shift = shift_of($file);
	my %offsets;

	for (grep { /$pattern/ } split /\n/, must('nm', '-S', $file))
	{
		my ($start, $size) = map { hex } /^(\w+) (\w+) [Tt] / or next;
		$offsets{ $start - $shift + $_ * $step } = 1 for 0 .. ($size - 1) / $step;
	}
	return keys %offsets;
}

sub agrees
{
	my ($found, $reference, $least, $name) = @_;

	return subtest $name => sub {
		cmp_ok(scalar @$found, '>=', $least, 'locations');
		is_deeply([ map { $_->[1] } @$found ], [ addr2line($reference, map { $_->[0] } @$found) ], 'frames');
	};
}

# The frames that a file's symbols give to some offsets.
sub named_by
{
	my ($file, @offsets) = @_;

	sql('DROP TABLE IF EXISTS named');
	must(qw(pgpprof load --table named --binary), "any=$file", profile_at('any', '', @offsets));
	return frames_in('(SELECT profile FROM named)', 'any');
}

sub every_byte_agrees
{
	my ($file, $reference, $name) = @_;

	return agrees([ named_by($file, offsets_in($reference, qr/main|shop/, 1)) ], $reference, 50, $name);
}

my @compile = ('g++', qw(-O2 -g -fno-omit-frame-pointer), '-Wl,--build-id');
my @link = ('-Lfull', '-lshop', "-Wl,-rpath,$directory");

must(@compile, qw(-DLIBRARY -fPIC -shared -o full/libshop.so), $source);
must(@compile, qw(-fPIE -c -o shop.o), $source);
must(@compile, qw(-pie -o full/shop shop.o), @link);
must(@compile, qw(-no-pie -o full/fixed shop.o), @link);
must('strip', '-o', $_, "full/$_") for qw(shop fixed libshop.so);

every_byte_agrees("full/$_", "full/$_", "every byte of $_") for qw(shop fixed libshop.so);

for my $name (qw(shop fixed))
{
	must('objcopy', '--only-keep-debug', '--compress-debug-sections', "full/$name", "split/$name.debug");
	every_byte_agrees("split/$name.debug", "full/$name", "the debug file of $name alone");
}
must('objcopy', '--add-gnu-debuglink=split/shop.debug', 'shop', 'split/shop');
every_byte_agrees('split/shop', 'full/shop', 'a debuglink');
copy('split/fixed.debug', 'split/shop.debug') or die "copy: $!";
like(client(qw(symbols split/shop)), qr/^1 .*no debug file was found/, 'a debug file of another build is not used');

SKIP:
{
	skip 'dwz is not installed', 1 unless installed('dwz');
	copy("full/$_", "split/$_.dwz") or die "copy: $!" for qw(shop fixed);
	must('dwz', '-m', "$directory/split/common", 'split/shop.dwz', 'split/fixed.dwz');
	every_byte_agrees('split/shop.dwz', 'full/shop', 'DWARF that dwz has shared');
}

must(qw(strip -g -o split/bare full/shop));
is_deeply([ map { $_->[1] } named_by('split/bare', offsets_in('full/shop', qr/price/, 1000)) ], ["$price :0|"], 'a symbol table alone');

# Builds a C program, and gives the names and lines at each byte of the functions that match.
sub places_in
{
	my ($name, $text, $pattern, $alter) = @_;

	must(qw(gcc -O1 -g -ffunction-sections), '-Wl,--gc-sections', '-o', "full/$name", write_file("$name.c", $text));
	my $file = $alter ? $alter->("full/$name") : "full/$name";
	my %places = map { $_->[1] =~ s/ \S*:(\d+)\|/:$1/r => 1 } named_by($file, offsets_in("full/$name", $pattern, 1));
	return join ' ', sort keys %places;
}

# The lines of a function that the linker dropped start at 0, and these reach over the code that is left.
my $dropped = "void dropped(void) {\n" . "v += 3;\n" x 600 . "}\n";
like(places_in('swept', "volatile int v; int main(void) { v ^= 1; v ^= 2; v ^= 3; return v; }\n$dropped", qr/ main$/),
	qr/^main:[01]$/, 'a dropped function lends no lines');

# Older linkers leave a segment's alignment at a page, whatever its sections need.
sub debug_file_of_older_linker
{
	my ($file) = @_;
	my $bytes = slurp_file($file);

	$bytes =~ s/\A.{64}(?:.{56}){0,9}?.{48}\K\0\0\x01\0{5}/pack 'Q<', 4096/se or die 'no segment is aligned';
	must(qw(objcopy --only-keep-debug), write_file('older', $bytes), 'split/older');
	return 'split/older';
}
is(places_in('aligned', '__attribute__((aligned(65536))) int main(void) { return 0; }', qr/ main$/, \&debug_file_of_older_linker),
	'main:1', 'the debug file of code with a large alignment');

# Rust's two ways to mangle a name, in a symbol table.
is( places_in(
		'rust', 'void a(void) __asm__("_ZN4shop5price17h0123456789abcdefE"), b(void) __asm__("_RNvCs1234_4shop5audit");'
		  . 'volatile int v; void a(void) { v++; } void b(void) { v--; } void (*volatile f[])(void) = {a, b}; int main(void) { f[v](); }',
		qr/shop/),
	'shop::audit:1 shop::price:1',
	'Rust is demangled');

like(client('symbols', $source, 'nowhere', 'shop.o', '.'), qr/^1 .*ELF.*No such.*not an executable.*regular.*4 failed/s, 'what is no binary');
must(qw(objcopy -R .note.gnu.build-id full/shop split/anonymous));
like(client(qw(symbols split/anonymous)), qr/^1 .*has no build id/, 'the store needs a build id');
like(client(qw(symbols --table nameless split/anonymous split/anonymous)), qr/^0 .*1 stored, 1 already/s, 'a table knows it by its file');
my $nameless = sql('SELECT count(*) FROM nameless');
must(qw(pgpprof symbols --table nameless --replace split/anonymous));
is(sql('SELECT count(*) FROM nameless'), $nameless, 'and so replaces it');

SKIP:
{
	my ($status, $library) = run(qw(g++ -print-file-name=libprofiler.so));

	skip 'gperftools is not installed', 5 unless $library =~ s/\n// && $library =~ m{/};
	must('env', "LD_PRELOAD=$library", 'CPUPROFILE=cpu.prof', 'CPUPROFILE_FREQUENCY=1000', './shop');
	must(qw(pgpprof load --table gperf --binary full/shop --binary full/libshop.so cpu.prof));
	agrees([ frames_in('(SELECT profile FROM gperf)', $_) ], "full/$_", 1, "gperftools: $_") for qw(shop libshop.so);
	must(qw(pgpprof load -l tool=gperf --binary full/shop --binary full/libshop.so cpu.prof));
	agrees([ frames_in(q{pprof_query('{tool="gperf"}')}, 'shop') ], 'full/shop', 3, 'and into the store');

	like(client(qw(symbols --table kept full/shop full/libshop.so full/shop)), qr/^0 .*2 stored, 1 already/s, 'symbols in a table');
	must(qw(pgpprof load --table bare cpu.prof));
	is(sql('SELECT pprof_symbolize_with(bare.profile, ARRAY(SELECT symbols FROM kept)) = gperf.profile FROM bare, gperf'),
		't', 'name the same');
}

SKIP:
{
	skip 'perf cannot record here', 4
	  if !installed('perf') || (run(qw(perf record -q -N -e cpu-clock:u -F 2000 -g --user-callchains --buildid-mmap -o perf.data ./shop)))[0];
	my $script = write_file('perf.txt', must(qw(perf script -i perf.data --show-mmap-events)));
	my $query = q{pprof_query('{tool="perf"}')};

	must(qw(pgpprof load -l tool=perf), $script);
	is(sql(q{SELECT build_id FROM profiles.missing_symbols WHERE file LIKE '%/shop'}), build_id('shop'), 'perf: what is missing');
	must(qw(pgpprof load --table other --binary shop=full/fixed), $script);
	is(sql(q{SELECT count(*) FROM other, pprof_top(profile) WHERE name ~ '^(shop::|main$)' AND name !~ 'audit'}), 0, 'another build id is not used');

	must(qw(pgpprof symbols full/shop));

	# A return address is looked up a byte earlier.  The stubs of the PLT have no symbols.
	my @found = grep { $_->[1] !~ /^\[|\@plt/ } frames_in($query, 'shop');
	my @stopped = addr2line('full/shop', map { $_->[0] } @found);
	$found[$_][0] -= $found[$_][1] ne $stopped[$_] for 0 .. $#found;
	agrees(\@found, 'full/shop', 5, 'perf: the frames');
	like(sql("SELECT pprof_to_folded($query)"), qr/;shop::price[^;]*;shop::checksum[^;]*;shop::Mixer[^;]*stir/, 'and their inlined calls');
}

sql('TRUNCATE profiles.symbols');
like(client(qw(symbols split/bare)), qr/^0 .*without lines/, 'a symbol table is stored');
like(client(qw(symbols full/shop)), qr/^0 .*0 stored, 1 already/, 'and stays');
like(client(qw(symbols --replace full/shop)), qr/^0 .*with lines/, 'until it is replaced');

# Two uploads at once: the second waits for the first, and then adds nothing.
{
	my $add = q{SELECT pprof_add_symbols(ARRAY(SELECT symbols FROM profiles.symbols), store => 'second')};

	sql(q{SELECT pprof_create_store('second')});
	my ($input, $output) = ("BEGIN; $add;\n", '');
	my $first = start_program([qw(psql -XqAt)], \$input, \$output);

	$first->pump until $output =~ /\d/;
	my $other = start_program([qw(pgpprof symbols --store second split/bare)], '2>', \my $messages);
	wait_for(sub { sql('SELECT count(*) FROM pg_locks WHERE NOT granted') });
	$input = "COMMIT;\n\\q\n";
	$_->finish for $first, $other;
	is(($messages =~ /(\d stored)/)[0] . ' ' . sql('SELECT bool_and(has_lines) FROM second.symbols'), '0 stored t', 'uploads do not mix');
}

# Stores a profile of a binary that is not at its path, and gives its frames once pgpprof has looked for it.
sub looked_up
{
	my ($id, $path, @offsets) = @_;

	must(qw(pgpprof load -l), "id=$id", profile_at($path, $id, @offsets));
	must(qw(pgpprof symbols));
	return frames_in("pprof_query('{id=\"$id\"}')", $path =~ s{.*/}{}r);
}

sql(q{SELECT pprof_delete('{tool=~".+"}', NULL, NULL); TRUNCATE profiles.symbols});
{
	my @offsets = offsets_in('full/fixed', qr/price/, 16);
	my $id = build_id('fixed');
	my $port = PostgreSQL::Test::Cluster::get_free_port();

	is_deeply([ grep { $_->[1] =~ /\w/ } looked_up($id, "$directory/full/shop", @offsets) ], [], 'another binary at its path is not used');
	like(client('symbols'), qr/^0 .*$id\): no symbols were found/, 'which is a warning');

	# debuginfod itself listens on every interface, so this speaks its protocol on loopback.
	copy('split/fixed.debug', "served/$id") or die "copy: $!";
	my $server = start_listener($port, $^X, "$ENV{TESTDIR}/test/native/debuginfod.pl", $port, 'served');
	local $ENV{DEBUGINFOD_URLS} = "http://127.0.0.1:$port";
	agrees([ looked_up($id, "$directory/full/shop", @offsets) ], 'full/fixed', 3, 'debuginfod');
	stop_program($server);
}
{
	my $id = build_id('libshop.so');
	my @offsets = offsets_in('full/libshop.so', qr/audit/, 8);

	looked_up($id, "$directory/libshop.so", @offsets);
	like(client('symbols'), qr/^0 .*$id\): it is stripped/, 'a stripped binary at its path stays missing');
	copy('full/libshop.so', 'libshop.so') or die "copy: $!";
	agrees([ looked_up($id, "$directory/libshop.so", @offsets) ], 'full/libshop.so', 3, 'until it has its symbols');

	must(qw(createdb restored));
	must(qw(psql -Xq -v ON_ERROR_STOP=1 restored), \must('pg_dump'));
	like($node->safe_psql('restored', "SELECT pprof_to_folded(pprof_query('{id=\"$id\"}'))"), qr/shop::audit/, 'a dump has the symbols');
}

# Rust's jemalloc_pprof gives virtual addresses.  As with lld, this code is a page from its offset; and some is further off.
for my $kind (qw(-pie -no-pie))
{
	my $text = 'volatile int v; __attribute__((section(".far"))) void far(void) { v++; } void near(void) { v--; }'
	  . 'void long_one(void) { __asm__(".fill 9000, 1, 0"); } int main(void) { return v; }';
	my @far = $kind eq '-pie' ? () : '-Wl,--section-start=.far=0x900000';

	must('gcc', $kind, @far, '-Wl,--build-id,-Ttext-segment=0x' . (@far ? 400000 : 1000), '-o', "rusty$kind", write_file('rusty.c', $text));
	my %address = reverse must('nm', "rusty$kind") =~ /^(\w+) T (\w+)$/mg;
	my $heap = write_file('heap.txt',
		    "Samples:\nsamples/count\n1: 1 2 3\nLocations\n1: 0x$address{far} M=1\n2: 0x$address{near} M=1\n3: 0x$address{main} M=1\n"
		  . "Mappings\n1: 0x0/0xffffffffffffffff/0x0 $directory/rusty$kind " . build_id("rusty$kind"));

	must(qw(pgpprof load -l), "rust=$kind", $heap);
	must(qw(pgpprof symbols));
	must(qw(pgpprof load -l), "rust=named$kind", '--binary', "rusty$kind", $heap);
	is(sql(qq{SELECT stack FROM pprof_stacks(pprof_query('{rust="$kind"}'))}), '{main,near,far}', "virtual addresses, $kind");
	is(sql(qq{SELECT DISTINCT stack FROM profiles.profile_list, pprof_stacks(profile) WHERE labels ->> 'rust' = 'named$kind'}),
		'{main,near,far}', 'and with --binary');
}

# The eBPF profiler sends only a base name.
for my $state (qw(running deleted))
{
	must(qw(gcc -g), '-Wl,--build-id', '-o', "full/$state",
		write_file("$state.c", "#include <stdio.h>\nint main(void) { puts(\"$state\"); fflush(stdout); return getchar() < 0; }"));
	my @profile = (build_id("full/$state"), $state, offsets_in("full/$state", qr/ main$/, 1000));
	my ($input, $output) = ('', '');

	is((looked_up(@profile))[0][1] =~ s/\s//gr, '', 'a base name alone is not found');
	my $program = start_program(["full/$state"], \$input, \$output);
	$program->pump until $output =~ /\n/;
	unlink "full/$state" if $state eq 'deleted';
	like((looked_up(@profile))[0][1], qr/^main \S*$state\.c:2/, "until its program runs: $state");
	$input = "\n";
	$program->finish;
}
{
	my $id = build_id('/usr/bin/addr2line');

	must(qw(pgpprof load -l), "id=$id", profile_at('addr2line', $id, 1));
	unlike(client('symbols'), qr/$id\): no symbols were found/, 'or it is in a usual directory');
}

SKIP:
{
	my ($library) = must(qw(ldd shop)) =~ m{(/\S+/libm\.so\.6|/\S+/libc\.so\.6)};
	my $id = build_id($library);
	my ($address) = must(qw(nm -D), $library) =~ /^(\w+) [TW] (?:getenv|frexp)@/m;

	skip 'the C library has no debug file', 1 unless -e '/usr/lib/debug/.build-id/' . ($id =~ s{^..}{$&/}r) . '.debug';
	like((looked_up($id, '/gone/libc.so', hex($address) - shift_of($library)))[0][1],
		qr/(getenv|frexp) \S+\.c:[1-9]/, 'the system\'s debug directory');
}

# Go's own tool gives the function that a line is in, or was inlined into.
{
	my $go = write_file('main.go', "package main\n\n//go:noinline\nfunc twice(n int) int {\n\tprintln(n)\n\treturn 2 * n\n}\n\nfunc main() {\n\tprintln(twice(2))\n}\n");

	must(qw(go build -o full/go), $go);
	must(qw(strip -o go full/go));
	my @offsets = offsets_in('full/go', qr/ main\.| runtime\.mallocgc$/, 7);
	my $shift = shift_of('full/go');

	for my $file ('go', 'full/go')
	{
		my @found = named_by($file, @offsets);
		my $answers = must(qw(go tool addr2line full/go), \join "\n", map { sprintf '%x', $_->[0] + $shift } @found);

		is_deeply([ scalar @offsets, map { [ $_->[1] =~ /([^ |]+) [^ |]+\|$/, $_->[1] =~ /^\S+ (\S+?)\|/ ] } @found ],
			[ scalar @found, map { [ split /\n/ ] } $answers =~ /(.*\n.*)\n/g ], "Go: $file");
	}
}

chdir $ENV{TESTDIR} or die "$ENV{TESTDIR}: $!";
done_testing();
