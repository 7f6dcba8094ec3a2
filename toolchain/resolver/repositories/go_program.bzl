"""Builds one of our Go programs with `go build`. It takes seconds, where rules_go would first build its own tools."""

load("@go_host_compatible_sdk_label//:defs.bzl", "HOST_COMPATIBLE_SDK")

# A file that is added matters only once one of these uses it.
_LIST_SOURCES = """{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}"""

# The root module's Go comes before ours, however old it is.
_FAILURE = """rules_hip could not build its {name} with {go}:
{messages}
It needs Go {oldest} or later. If MODULE.bazel chooses an older one with go_sdk, raise that."""

def _go_program_repository_impl(ctx):
    goroot = ctx.path(HOST_COMPATIBLE_SDK).dirname
    go = goroot.get_child("bin", "go.exe" if ctx.os.name.startswith("windows") else "go")
    go_mod = ctx.path(Label("//:go.mod"))
    name = ctx.attr.package.rpartition("/")[2]

    # Without the requirements, which these programs do not use, Go looks nothing up.
    ctx.file("go.mod", "\n".join([line for line in ctx.read(go_mod).splitlines() if line.startswith(("module ", "go "))]))
    environment = {
        "CGO_ENABLED": "0",
        "GO111MODULE": "on",
        "GOAMD64": "",
        "GOARCH": ctx.attr.goarch,
        "GOFLAGS": "-mod=mod",
        "GOOS": ctx.attr.goos,
        "GOPROXY": "off",
        "GOROOT": str(goroot),
        "GOTOOLCHAIN": "local",
        "GOWORK": "off",
    }

    def run_go(command, *arguments):
        # The program is an input of actions, so it has to be the same bytes from every checkout.
        options = ["-C", go_mod.dirname, "-modfile", ctx.path("go.mod"), "-buildvcs=false", "-trimpath", "-ldflags=-w -buildid="]
        return ctx.execute([go, command] + options + list(arguments) + ["./" + ctx.attr.package], environment = environment, timeout = 3600)

    # The user's own Go cache holds the standard library, which makes this a matter of seconds in a new
    # workspace. Where that cache cannot be written, a private one serves.
    ctx.report_progress("Building the " + name)
    result = run_go("build", "-o", ctx.path(name + ".exe"))
    if result.return_code and "cache" in result.stderr.lower():
        environment["GOCACHE"] = str(ctx.path("cache"))
        result = run_go("build", "-o", ctx.path(name + ".exe"))
    if not result.return_code:
        result = run_go("list", "-deps", "-f", _LIST_SOURCES)
    if result.return_code:
        oldest = ctx.read("go.mod").partition("\ngo ")[2].strip()
        fail(_FAILURE.format(name = name, go = go, messages = result.stderr, oldest = oldest))
    ctx.delete("cache")

    for source in result.stdout.splitlines():
        ctx.watch(source)
    ctx.file("BUILD.bazel", 'exports_files(["%s.exe"])\n' % name)

go_program_repository = repository_rule(
    implementation = _go_program_repository_impl,
    doc = "Holds NAME.exe, which has that name on every system, and builds it again when its sources change.",
    attrs = {
        "goarch": attr.string(doc = "The processor that it runs on; by default the host's."),
        "goos": attr.string(doc = "The system that it runs on; by default the host's."),
        "package": attr.string(doc = "A main package that uses only Go's standard library. Its folder is NAME.", mandatory = True),
    },
)
