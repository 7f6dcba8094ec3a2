"""Builds the resolver, toolchain/resolver, for the other repository rules to run."""

load("@go_host_compatible_sdk_label//:defs.bzl", "HOST_COMPATIBLE_SDK")

_MAIN = "./toolchain/resolver/cmd/resolver"

# A file that is added matters only once one of these uses it.
_LIST_SOURCES = """{{if not .Standard}}{{range .GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range .EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}"""

def _resolver_repository_impl(ctx):
    goroot = ctx.path(HOST_COMPATIBLE_SDK).dirname
    go = goroot.get_child("bin", "go.exe" if ctx.os.name.startswith("windows") else "go")
    go_mod = ctx.path(Label("//:go.mod"))

    # Without the requirements, which the resolver does not use, Go looks nothing up.
    ctx.file("go.mod", "\n".join([line for line in ctx.read(go_mod).splitlines() if line.startswith(("module ", "go "))]))
    environment = {
        "CGO_ENABLED": "0",
        "GO111MODULE": "on",
        "GOARCH": "",
        "GOFLAGS": "-mod=mod",
        "GOOS": "",
        "GOPROXY": "off",
        "GOROOT": str(goroot),
        "GOTOOLCHAIN": "local",
        "GOWORK": "off",
    }

    def run_go(command, *arguments):
        options = ["-C", go_mod.dirname, "-modfile", ctx.path("go.mod"), "-buildvcs=false"]
        return ctx.execute([go, command] + options + list(arguments) + [_MAIN], environment = environment)

    # The user's own Go cache holds the standard library, which makes this a matter of seconds in a new
    # workspace. Where that cache cannot be written, a private one serves.
    ctx.report_progress("Building the ROCm resolver")
    result = run_go("build", "-o", ctx.path("resolver.exe"))
    if result.return_code and "cache" in result.stderr.lower():
        environment["GOCACHE"] = str(ctx.path("cache"))
        result = run_go("build", "-o", ctx.path("resolver.exe"))
    if not result.return_code:
        result = run_go("list", "-deps", "-f", _LIST_SOURCES)
    if result.return_code:
        fail("rules_hip could not build its resolver with %s:\n%s" % (go, result.stderr))
    ctx.delete("cache")

    for source in result.stdout.splitlines():
        ctx.watch(source)
    ctx.file("BUILD.bazel", "")

resolver_repository = repository_rule(
    implementation = _resolver_repository_impl,
    doc = "Holds resolver.exe, which has that name on every host, and builds it again when its sources change.",
)

RESOLVER_ATTRS = {"resolver": attr.label(doc = "The program in a resolver_repository.", mandatory = True)}

def run_resolver(ctx, *arguments):
    """Runs the resolver for a repository rule that has RESOLVER_ATTRS.

    Args:
        ctx: the repository rule's context.
        *arguments: the command line.

    Returns:
        The exec_result.
    """
    resolver = ctx.path(ctx.attr.resolver)
    ctx.watch(resolver)
    return ctx.execute([resolver] + list(arguments))
