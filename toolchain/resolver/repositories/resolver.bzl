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
