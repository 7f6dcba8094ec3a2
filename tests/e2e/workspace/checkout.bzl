"""Tells the end-to-end tests where this checkout is, in a file that changes whenever the product does."""

# What a user's build can read.
_FOLDERS = ["cuda", "examples", "gazelle", "rocm", "rules", "tests/smoke", "toolchain", "tools"]
_FILES = ["BUILD.bazel", "MODULE.bazel", "bazelw", "go.mod", "go.sum"]

def _checkout_impl(ctx):
    root = ctx.workspace_root
    folders = [folder for folder in _FOLDERS if root.get_child(folder).exists]
    for folder in folders:
        ctx.watch_tree(root.get_child(folder))
    for file in _FILES:
        ctx.watch(root.get_child(file))
    digests = ctx.execute(["find"] + folders + _FILES + ["-type", "f", "-exec", "sha256sum", "{}", "+"], working_directory = str(root))
    if digests.return_code != 0:
        fail("could not read the checkout: " + digests.stderr)
    ctx.file("checkout.txt", "\n".join([str(root)] + sorted(digests.stdout.splitlines())))
    ctx.file("BUILD.bazel", 'exports_files(["checkout.txt"])\n')

checkout = repository_rule(implementation = _checkout_impl)
