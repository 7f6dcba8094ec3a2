"""Expands attribute values as the cc rules do."""

load("@bazel_skylib//lib:paths.bzl", "paths")

def expand(ctx, attribute, text, targets):
    """Returns the text with its locations and Make variables expanded.

    Args:
        ctx: the rule context.
        attribute: the attribute's name, for errors.
        text: its value.
        targets: those whose locations it may ask for.

    Returns:
        A string.
    """
    if "$" not in text:
        return text

    # expand_location would take the second half of an escaped `$$(` for a function.
    unique = {target.label: target for target in targets}.values()
    located = "$$".join([ctx.expand_location(part, unique) for part in text.split("$$")])
    return ctx.expand_make_variables(attribute, located, {})

def expand_flags(ctx, attribute, targets):
    """Returns an attribute's flags, expanded and split as a shell would.

    Args:
        ctx: the rule context.
        attribute: the name of a string_list attribute.
        targets: those whose locations it may ask for.

    Returns:
        A list of flags.
    """
    values = [expand(ctx, attribute, value, targets) for value in getattr(ctx.attr, attribute)]
    if attribute.endswith("opts") and attribute != "linkopts" and "no_copts_tokenization" in ctx.features:
        return values
    return [token for value in values for token in ctx.tokenize(value)]

def expand_defines(ctx, attribute, targets):
    """Returns an attribute's macros, expanded and unquoted.

    Args:
        ctx: the rule context.
        attribute: the name of a string_list attribute.
        targets: those whose locations it may ask for.

    Returns:
        A list of NAME or NAME=VALUE.
    """
    defines = []
    for value in getattr(ctx.attr, attribute):
        tokens = ctx.tokenize(expand(ctx, attribute, value, targets))
        if len(tokens) != 1:
            fail("%s: %r is %d words, and a macro must be one. Put its value in single quotes." % (attribute, value, len(tokens)))
        defines += tokens
    return defines

def in_repository(ctx, attribute, path):
    """Returns a path that is relative to the package as one from the repository's root, which it must not leave.

    Args:
        ctx: the rule context.
        attribute: the attribute's name, for errors.
        path: its value.

    Returns:
        A normalized path.
    """
    inside = paths.normalize(paths.join(ctx.label.package, path))
    if paths.is_absolute(inside) or (inside + "/").startswith("../"):
        fail("%s: %r is outside the repository. Give a path relative to the package." % (attribute, path))
    return inside

def include_folders(ctx):
    """Returns the exec paths of `includes`, in the source tree and among generated files.

    Args:
        ctx: the rule context.

    Returns:
        A list of paths.
    """
    folders = []
    for include in ctx.attr.includes:
        inside = in_repository(ctx, "includes", expand(ctx, "includes", include, []))
        folder = paths.normalize(paths.join(ctx.label.workspace_root, inside))
        folders += [folder, paths.normalize(paths.join(ctx.bin_dir.path, folder))]
    return folders
