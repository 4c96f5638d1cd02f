/*
 * judgement.c
 *	  The default rules for whether a frame is the user's own.
 *
 * The first rule that matches decides, and what none knows is own.  Where a file
 * is installed tells a dependency best.  Lists of well-known libraries are for
 * frames without such a file, so their authors, who do have one, still own them.
 */
#include "postgres.h"

#include "core/string_pool.h"
#include "ops/own/judgement.h"
#include "utils/memutils.h"

typedef enum Subject
{
	NAME,
	PACKAGE,
	FILE_PATH,
	BINARY_NAME,
	LIBRARY_PATH,  /* the binary, if it is a shared library */
	UNPLACED_NAME, /* these two only if no file says where the code is installed */
	UNPLACED_PACKAGE,
	NSUBJECTS
} Subject;

typedef enum Test
{
	LEADS, /* a word is the subject, or its first parts: "net" leads "net/http", not "netflix" */
	STARTS,
	HAS
} Test;

typedef struct Rule
{
	int languages;
	Subject subject;
	Test test;
	Verdict verdict;
	const char *words;
} Rule;

#define COMPILED (LANGUAGE_NATIVE | LANGUAGE_RUST)

static const Rule rules[] = {
	/* Go.  The module cache and -trimpath both put a version in a dependency's path. */
	{LANGUAGE_GO, NAME, STARTS, VERDICT_OWN, "main."},
	{LANGUAGE_GO, PACKAGE, LEADS, VERDICT_FOREIGN,
	 "archive bufio bytes cmp compress container context crypto database/sql debug embed encoding "
	 "errors expvar flag fmt go/ast go/build go/constant go/doc go/format go/importer go/internal "
	 "go/parser go/printer go/scanner go/token go/types go/version hash html image "
	 "index/suffixarray internal io iter log maps math mime net os path plugin reflect regexp "
	 "runtime slices sort strconv strings sync syscall testing text/scanner text/tabwriter "
	 "text/template time unicode unique weak golang.org/x google.golang.org"},
	{LANGUAGE_GO, FILE_PATH, HAS, VERDICT_FOREIGN,
	 "@v0 @v1 @v2 @v3 @v4 @v5 @v6 @v7 @v8 @v9 /usr/share/gocode/"},
	{LANGUAGE_GO, NAME, HAS, VERDICT_FOREIGN, "/vendor/"},
	{LANGUAGE_GO, UNPLACED_PACKAGE, LEADS, VERDICT_FOREIGN,
	 "cloud.google.com connectrpc.com go.etcd.io go.mongodb.org go.opencensus.io "
	 "go.opentelemetry.io go.uber.org gopkg.in gorm.io k8s.io sigs.k8s.io github.com/aws "
	 "github.com/Azure github.com/cespare github.com/DataDog github.com/gin-gonic "
	 "github.com/go-chi github.com/go-kit github.com/go-redis github.com/go-sql-driver "
	 "github.com/gofiber github.com/gogo github.com/golang github.com/google github.com/gorilla "
	 "github.com/grafana/pyroscope-go github.com/grpc-ecosystem github.com/hashicorp "
	 "github.com/IBM/sarama github.com/jackc github.com/json-iterator github.com/klauspost "
	 "github.com/labstack github.com/lib/pq github.com/mattn github.com/nats-io "
	 "github.com/prometheus github.com/redis github.com/rs github.com/segmentio "
	 "github.com/sirupsen github.com/spf13 github.com/valyala"},
	{LANGUAGE_NATIVE, FILE_PATH, HAS, VERDICT_FOREIGN, "runtime/asm_ internal/bytealg/"},
	{LANGUAGE_NATIVE, UNPLACED_NAME, LEADS, VERDICT_FOREIGN,
	 "aeshashbody callRet cmpbody countbody gcWriteBarrier gogo indexbody indexbytebody memeqbody"},

	/* Java, Kotlin and Scala record no jar.  By its name alone, "scala.Option.map" could be Go. */
	{LANGUAGE_JVM | LANGUAGE_GO, UNPLACED_PACKAGE, LEADS, VERDICT_FOREIGN,
	 "java javax jakarta jdk sun com.sun kotlin kotlinx scala groovy clojure akka cats fs2 zio "
	 "ch.qos com.amazonaws com.azure com.codahale com.datastax com.esotericsoftware com.fasterxml "
	 "com.github.benmanes com.github.luben com.google com.ibm.icu com.lmax com.microsoft.sqlserver "
	 "com.mongodb com.mysql com.netflix.hystrix com.rabbitmq com.squareup com.twitter.finagle "
	 "com.twitter.util com.typesafe com.yammer com.zaxxer datadog feign graphql io.circe "
	 "io.confluent io.dropwizard io.github.resilience4j io.grpc io.ktor io.lettuce io.micrometer "
	 "io.micronaut io.netty io.opentelemetry io.perfmark io.prometheus io.pyroscope io.quarkus "
	 "io.reactivex io.smallrye io.undertow io.vertx net.bytebuddy net.jpountz net.sf okhttp3 okio "
	 "one.profiler oracle org.apache org.aspectj org.asynchttpclient org.bouncycastle org.bson "
	 "org.codehaus org.eclipse org.elasticsearch org.glassfish org.graalvm org.h2 org.hibernate "
	 "org.http4s org.jboss org.jetbrains org.joda org.jooq org.json org.json4s org.junit "
	 "org.mariadb org.objectweb org.postgresql org.reactivestreams org.redisson org.rocksdb "
	 "org.slf4j org.springframework org.w3c org.xerial org.xml org.xnio org.yaml play.api "
	 "play.core reactor redis.clients retrofit2 scalapb software.amazon"},
	{LANGUAGE_JVM, NAME, HAS, VERDICT_FOREIGN,
	 "$$Lambda $$EnhancerBy $$FastClassBy $$SpringCGLIB /shaded/ .shaded."},
	{LANGUAGE_NATIVE, NAME, STARTS, VERDICT_RUNTIME, ". thread_native_entry"},

	/* Python.  py-spy cuts paths down to the module unless it is told not to. */
	{LANGUAGE_PYTHON, FILE_PATH, HAS, VERDICT_FOREIGN,
	 "site-packages/ dist-packages/ /lib/python2 /lib/python3 /lib64/python3 /Lib/ <frozen"},
	{LANGUAGE_PYTHON, UNPLACED_PACKAGE, LEADS, VERDICT_FOREIGN,
	 "_collections_abc _compression _pydecimal _strptime _threading_local _weakrefset abc argparse "
	 "ast asyncio base64 bisect bz2 calendar codecs collections concurrent configparser contextlib "
	 "contextvars copy copyreg csv ctypes dataclasses datetime decimal difflib dis email encodings "
	 "enum fnmatch fractions functools genericpath gettext glob gzip hashlib heapq hmac html http "
	 "imaplib importlib inspect io ipaddress json linecache locale logging lzma mimetypes "
	 "multiprocessing ntpath numbers operator os pathlib pickle pkgutil platform posixpath pprint "
	 "queue quopri random re reprlib runpy sched secrets selectors shlex shutil signal site "
	 "smtplib socket socketserver sqlite3 sre_compile sre_parse ssl statistics string subprocess "
	 "sysconfig tarfile tempfile textwrap threading timeit tokenize tomllib traceback types typing "
	 "unittest urllib uuid warnings weakref wsgiref xml xmlrpc zipfile zipimport zoneinfo"},
	{LANGUAGE_PYTHON, UNPLACED_PACKAGE, LEADS, VERDICT_FOREIGN,
	 "_pytest aiohttp anyio asgiref asyncpg attr billiard boto3 botocore bs4 celery "
	 "charset_normalizer click cryptography dateutil ddtrace django eventlet fastapi flask gevent "
	 "google grpc gunicorn h11 httpcore httpx idna jinja2 jsonschema kombu lxml markupsafe "
	 "marshmallow matplotlib numpy opentelemetry packaging pandas PIL pip pkg_resources pluggy "
	 "prometheus_client psycopg psycopg2 pyarrow pydantic pygments pymongo pymysql pyroscope pytz "
	 "redis requests rest_framework scipy sentry_sdk setuptools six sklearn sqlalchemy starlette "
	 "tensorflow torch tornado transformers twisted typing_extensions urllib3 uvicorn werkzeug yaml"},

	/* Node.  Before version 16 its own files had no scheme.  The rest are perf's names for V8's
	   code. */
	{LANGUAGE_NODE, FILE_PATH, HAS, VERDICT_FOREIGN, "node_modules/"},
	{LANGUAGE_NODE, FILE_PATH, STARTS, VERDICT_FOREIGN, "node: internal/ _http_ _stream_"},
	{LANGUAGE_NATIVE, NAME, STARTS, VERDICT_FOREIGN,
	 "Builtin: Builtins_ BytecodeHandler: Handler: RegExp: Stub:"},

	/* Ruby */
	{LANGUAGE_RUBY, FILE_PATH, HAS, VERDICT_FOREIGN, "/gems/ /lib/ruby/"},
	{LANGUAGE_RUBY, FILE_PATH, STARTS, VERDICT_FOREIGN, "gems/"},
	{LANGUAGE_RUBY, PACKAGE, LEADS, VERDICT_FOREIGN, "ruby"},

	/* Rust, and the namespaces of C++ */
	{COMPILED, FILE_PATH, HAS, VERDICT_FOREIGN,
	 "/registry/src/ /git/checkouts/ /rustc/ /rust/deps/ /rustlib/"},
	{LANGUAGE_RUST, PACKAGE, LEADS, VERDICT_FOREIGN, "alloc core std __rustc"},
	{LANGUAGE_RUST, UNPLACED_PACKAGE, LEADS, VERDICT_FOREIGN,
	 "actix_http actix_rt actix_server actix_web aho_corasick anyhow axum backtrace base64 bytes "
	 "chrono crossbeam_channel crossbeam_deque crossbeam_epoch crossbeam_utils diesel flate2 "
	 "futures futures_channel futures_core futures_executor futures_util h2 hashbrown http hyper "
	 "hyper_util indexmap itertools itoa libc log memchr miniz_oxide mio once_cell parking_lot "
	 "parking_lot_core pprof prost pyroscope rand rand_chacha rand_core rayon rayon_core regex "
	 "regex_automata regex_syntax reqwest ring rustls ryu serde serde_core serde_json sha2 "
	 "smallvec sqlx sqlx_core tokio tokio_postgres tokio_util tonic tower tower_http tracing "
	 "tracing_core tracing_subscriber"},
	{COMPILED, NAME, STARTS, VERDICT_FOREIGN,
	 "std:: __gnu_cxx:: absl:: boost:: folly:: google:: grpc:: grpc_core:: node:: tcmalloc:: v8:: "
	 "_ZSt _ZNSt _ZNKSt _ZN3std _ZN4core _ZN5alloc __rust_ __rdl_"},

	/* .NET */
	{LANGUAGE_DOTNET, PACKAGE, LEADS, VERDICT_FOREIGN,
	 "System Microsoft mscorlib netstandard Internal Interop FSharp Amazon AutoMapper AWSSDK Azure "
	 "Castle Confluent Dapper Datadog Google Grpc MediatR MongoDB MySqlConnector Newtonsoft NLog "
	 "Npgsql OpenTelemetry Polly Pyroscope RabbitMQ Serilog StackExchange clrjit coreclr kernel32 "
	 "kernelbase ntdll"},
	{LANGUAGE_NATIVE, NAME, LEADS, VERDICT_FOREIGN, "CPU_TIME UNMANAGED_CODE_TIME"},

	/* The kernel, whose frames in folded stacks are known only by the way in. */
	{COMPILED, BINARY_NAME, STARTS, VERDICT_RUNTIME, "[kernel]"},
	{LANGUAGE_NATIVE, UNPLACED_NAME, STARTS, VERDICT_RUNTIME,
	 "entry_SYS do_syscall_ system_call_fastpath asm_exc_ asm_sysvec_ asm_common_interrupt el0_ "
	 "el0t_ ret_from_fork secondary_startup_"},

	/* Native code */
	{COMPILED, BINARY_NAME, STARTS, VERDICT_FOREIGN, "[ ld-linux ld-musl libsystem_ linux-vdso"},
	{COMPILED, BINARY_NAME, HAS, VERDICT_FOREIGN, ".ko. .cpython-"},
	{COMPILED, BINARY_NAME, LEADS, VERDICT_FOREIGN,
	 "dotnet java node nodejs python python2 python3 ruby ld libasyncProfiler libc libclrjit "
	 "libcoreclr libcrypto libdl libgcc_s libjava libjemalloc libjli libjvm libm libnet libnio "
	 "libnode libpthread libpython3 librt libruby libssl libstdc++ libtcmalloc libz libzip libzstd"},
	{COMPILED, LIBRARY_PATH, STARTS, VERDICT_FOREIGN,
	 "/lib/ /lib64/ /usr/lib/ /usr/lib64/ /System/"},
	{COMPILED, LIBRARY_PATH, HAS, VERDICT_FOREIGN,
	 "/site-packages/ /dist-packages/ /node_modules/ /gems/"},
	{LANGUAGE_NATIVE, FILE_PATH, HAS, VERDICT_FOREIGN,
	 "/usr/include/ /include/c++/ /usr/lib/gcc/ /glibc- sysdeps/ ../csu/ /_deps/ /.conan "
	 "/vcpkg_installed/"},
	{LANGUAGE_NATIVE, UNPLACED_NAME, STARTS, VERDICT_FOREIGN,
	 "__GI_ __clone __cxa_ __futex __libc_ __lll_ __mem __pthread_ __str __vdso_ _IO_ _Py _Unwind_ "
	 "_dl_ _int_free _int_malloc PyEval_ PyObject_ pthread_"},
	{LANGUAGE_NATIVE, UNPLACED_NAME, LEADS, VERDICT_FOREIGN,
	 "_start calloc cfree clock_gettime clone3 epoll_pwait epoll_wait free madvise malloc memchr "
	 "memcmp memcpy memmove memset mmap munmap nanosleep realloc start_thread strcmp strlen "
	 "syscall"},

	/* Copies of dependencies in the user's tree, and Bazel's. */
	{LANGUAGE_GO | LANGUAGE_RUBY | COMPILED, FILE_PATH, HAS, VERDICT_FOREIGN,
	 "/vendor/ /third_party/"},
	{LANGUAGE_GO | LANGUAGE_RUBY | COMPILED, FILE_PATH, STARTS, VERDICT_FOREIGN,
	 "vendor/ third_party/ external/"},
};

/* No word is longer. */
#define MAX_WORD_BYTES 40

/* Each rule's words as a set, made once in a session. */
static const StringPool *
rule_words(void)
{
	static StringPool *sets;

	if (sets == NULL)
	{
		MemoryContext caller = MemoryContextSwitchTo(TopMemoryContext);
		StringPool *made = palloc(sizeof(StringPool) * lengthof(rules));

		for (size_t i = 0; i < lengthof(rules); i++)
		{
			Slice rest = slice_from_cstring(rules[i].words);

			string_pool_init(&made[i]);
			do
			{
				Slice word = slice_up_to_any(rest, " ");

				string_pool_add(&made[i], word);
				slice_skip(&rest, word);
			} while (slice_skip(&rest, SLICE(" ")));
		}
		MemoryContextSwitchTo(caller);
		sets = made;
	}
	return sets;
}

/* A hyphen joins words, but parts a name from its version: "libc-2.31.so". */
static bool
ends_part(Slice text, size_t end)
{
	if (end == text.len)
		return true;
	if (text.data[end] == '-')
		return end + 1 < text.len && is_decimal(text.data[end + 1]);
	return !is_identifier_byte(text.data[end]);
}

static bool
passes(Test test, const StringPool *words, Slice subject)
{
	if (test == LEADS)
	{
		for (size_t end = 1; end <= Min(subject.len, MAX_WORD_BYTES); end++)
			if (ends_part(subject, end) &&
				string_pool_find(words, (Slice){subject.data, end}) != NO_INDEX)
				return true;
		return false;
	}
	for (uint32 i = 0; i < words->strings.count; i++)
	{
		Slice word = words->strings.items[i];

		if (word.len > 0 &&
			(test == STARTS ? slice_starts_with(subject, word) : slice_contains(subject, word)))
			return true;
	}
	return false;
}

static bool
is_placed(const Symbol *symbol)
{
	if (symbol->language == LANGUAGE_PYTHON)
		return slice_starts_with(symbol->file, SLICE("/")) ||
			   slice_contains(symbol->file, SLICE(":/"));
	return symbol->language != LANGUAGE_JVM && symbol->file.len > 0;
}

static bool
is_shared_library(Slice binary)
{
	return slice_ends_with(binary, SLICE(".so")) || slice_contains(binary, SLICE(".so.")) ||
		   slice_ends_with(binary, SLICE(".dylib")) || slice_ends_with(binary, SLICE(".node")) ||
		   slice_ends_with(binary, SLICE(".ko"));
}

Verdict
symbol_judge(const Symbol *symbol, Slice package)
{
	const StringPool *words = rule_words();
	Slice subjects[NSUBJECTS] = {[NAME] = symbol->name,
								 [PACKAGE] = package,
								 [FILE_PATH] = symbol->file,
								 [BINARY_NAME] = path_base(symbol->binary)};

	if (symbol->language == LANGUAGE_NONE)
		return VERDICT_FOREIGN;
	if (is_shared_library(symbol->binary))
		subjects[LIBRARY_PATH] = symbol->binary;
	if (!is_placed(symbol))
	{
		subjects[UNPLACED_NAME] = symbol->name;
		subjects[UNPLACED_PACKAGE] = package;
	}
	for (size_t i = 0; i < lengthof(rules); i++)
	{
		const Rule *rule = &rules[i];

		if ((rule->languages & symbol->language) != 0 && subjects[rule->subject].len > 0 &&
			passes(rule->test, &words[i], subjects[rule->subject]))
			return rule->verdict;
	}
	return VERDICT_OWN;
}
