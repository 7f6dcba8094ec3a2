"""The recipe by which the driver makes a module, the file that cuModuleLoad reads: in an action, or for NVRTC."""

def _words(command):
    return [word.path if type(word) == "File" else str(word) for word in command]

def write_recipe(hip_ctx, context, options):
    """Asks the back end for the recipe. toolchain/driver/module.go reads it.

    Args:
        hip_ctx: see toolchain/context.bzl.
        context: the CompilationContext of the source.
        options: as for the back end's compile().

    Returns:
        A struct of the recipe's `file`, and the depset of the `inputs` that it names.
    """
    recipe = hip_ctx.backend.module(hip_ctx, context, options)
    file = hip_ctx.actions.declare_file("_hip/%s/recipe.json" % hip_ctx.label.name)
    hip_ctx.actions.write(file, json.encode({
        "Env": recipe.env,
        "Join": _words(recipe.join) or None,
        "Passes": [{"Command": _words(command), "Target": target} for target, command in recipe.passes.items()],
    }))
    return struct(file = file, inputs = depset(transitive = recipe.inputs))
