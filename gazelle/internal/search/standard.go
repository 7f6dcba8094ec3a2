package search

import (
	"regexp"
	"strings"
)

// standardHeaders are those of C, C++, POSIX and the compilers. A file of the workspace that has one of these
// names is a stand-in for another platform, unless it is beside its includer or under a declared root.
var standardHeaders = newSet(`
	assert.h complex.h ctype.h errno.h fenv.h float.h inttypes.h iso646.h limits.h locale.h math.h setjmp.h signal.h
	stdalign.h stdarg.h stdatomic.h stdbool.h stddef.h stdint.h stdio.h stdlib.h stdnoreturn.h string.h tgmath.h
	threads.h time.h uchar.h wchar.h wctype.h

	cassert ccomplex cctype cerrno cfenv cfloat cinttypes ciso646 climits clocale cmath csetjmp csignal cstdalign
	cstdarg cstdbool cstddef cstdint cstdio cstdlib cstring ctgmath ctime cuchar cwchar cwctype

	algorithm any array atomic barrier bit bitset charconv chrono codecvt compare complex concepts condition_variable
	coroutine deque exception execution expected filesystem flat_map flat_set format forward_list fstream functional
	future generator initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map mdspan
	memory memory_resource mutex new numbers numeric optional ostream print queue random ranges ratio regex
	scoped_allocator semaphore set shared_mutex source_location span spanstream sstream stack stacktrace stdexcept
	stdfloat stop_token streambuf string string_view strstream syncstream system_error thread tuple type_traits
	typeindex typeinfo unordered_map unordered_set utility valarray variant vector version

	aio.h arpa/inet.h dirent.h dlfcn.h fcntl.h fnmatch.h getopt.h glob.h grp.h iconv.h langinfo.h libgen.h netdb.h
	net/if.h netinet/in.h netinet/tcp.h poll.h pthread.h pwd.h regex.h sched.h semaphore.h spawn.h strings.h syslog.h
	termios.h unistd.h utime.h
	sys/file.h sys/ioctl.h sys/ipc.h sys/mman.h sys/param.h sys/resource.h sys/select.h sys/shm.h sys/socket.h
	sys/stat.h sys/time.h sys/times.h sys/types.h sys/uio.h sys/un.h sys/utsname.h sys/wait.h

	cpuid.h cxxabi.h gcov.h mm3dnow.h mm_malloc.h quadmath.h stdfix.h unwind.h varargs.h
`)

// intrinsics matches the compilers' header for each of the processor's extensions, but not Windows' intrin.h.
var intrinsics = regexp.MustCompile(`^[a-z0-9]+intrin\.h$`)

// platformHeaders are Linux's and GNU's other headers, whose names projects often take for their own.
var platformHeaders = newSet(`
	alloca.h byteswap.h elf.h endian.h err.h error.h execinfo.h features.h ftw.h ifaddrs.h libintl.h link.h malloc.h
	memory.h mqueue.h search.h syscall.h sysexits.h ucontext.h values.h wait.h wordexp.h
	arpa/ asm/ bits/ experimental/ ext/ linux/ net/ netinet/ parallel/ sanitizer/ sys/ tr1/
`)

// standardLinkopts are the libraries that glibc kept apart until 2.34. Bazel's toolchain links libm itself.
var standardLinkopts = map[string][]string{
	"pthread.h": {"-pthread"}, "thread": {"-pthread"}, "future": {"-pthread"}, "dlfcn.h": {"-ldl"},
}

func newSet(headers string) headerTable[struct{}] {
	set := headerTable[struct{}]{}
	for _, header := range strings.Fields(headers) {
		set[header] = struct{}{}
	}
	return set
}

func (*Finder) findStandard(q query) *Result {
	if q.header == "omp.h" {
		return &Result{Linkopts: []string{"-fopenmp"}, Traits: OpenMP}
	}
	if _, found := standardHeaders[q.header]; found || intrinsics.MatchString(q.header) {
		return &Result{Linkopts: standardLinkopts[q.header]}
	}
	return nil
}
