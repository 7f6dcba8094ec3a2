"""Runs the resolver, toolchain/resolver, for a repository rule."""

RESOLVER_ATTRS = {"resolver": attr.label(doc = "The program in a go_program_repository.", mandatory = True)}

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

def follow_plan(ctx, command, search):
    """Has the resolver search, fills the repository as it plans, and watches what it looked at.

    Args:
        ctx: the context of a repository rule that has RESOLVER_ATTRS.
        command: the resolver's.
        search: its input, as JSON.
    """
    ctx.file("search.json", search, executable = False, legacy_utf8 = False)
    result = run_resolver(ctx, command, "search.json", "plan.json")
    if result.return_code:
        fail("rules_hip could not look for an SDK: " + result.stderr)
    plan = json.decode(ctx.read("plan.json", watch = "no"))
    ctx.delete("plan.json")

    for name, target in plan["links"].items():
        ctx.symlink(target, name)
    for name, text in plan["files"].items():
        ctx.file(name, text, executable = False, legacy_utf8 = False)

    # Bazel fails if it checks the listing of a folder that has been removed. A running server checks in this
    # order and stops at the first change; a new one checks nothing of a `local` repository, but makes it again.
    listings = plan["watch"]["listings"] or []
    for path in listings + (plan["watch"]["paths"] or []):
        ctx.watch(path)
    for folder in listings:
        ctx.path(folder).readdir(watch = "yes")
