"""Target IDs: a processor and the settings of its features, as in `gfx90a:sramecc+:xnack-`."""

load(":archs.bzl", "ARCHS")
load(":nvidia.bzl", "NVIDIA_ARCHS", "runs_on_nvidia")
load(":suggest.bzl", "closest")

def _invalid(error):
    return struct(id = None, processor = None, wave = None, shared_bytes = None, features = {}, vendor = None, error = error)

def _unknown_processor(name):
    for processor, arch in ARCHS.items():
        if name.upper() in arch.get("products", []):
            return "%r is a product, not an architecture. Did you mean %r?" % (name, processor)
    if name.startswith(("sm_", "compute_")):
        return "unknown NVIDIA architecture %r. The known ones are: %s." % (name, ", ".join(NVIDIA_ARCHS))
    if "+" in name:
        processor, _, feature = name.partition("+")
        if feature in ARCHS.get(processor, {}).get("features", []):
            return "%r is not a target ID. Did you mean \"%s:%s+\"?" % (name, processor, feature)
    suggestion = closest(name.lower(), ARCHS.keys()) or closest("gfx" + name.lower(), ARCHS.keys())
    if suggestion:
        return "unknown GPU architecture %r. Did you mean %r?" % (name, suggestion)
    return "unknown GPU architecture %r. The known ones are: %s." % (name, ", ".join(ARCHS.keys()))

def _unknown_feature(text, processor, name):
    known = ARCHS[processor]["features"]
    problem = "%r: %s has no feature %r." % (text, processor, name)
    suggestion = closest(name.lower(), known)
    if suggestion:
        return "%s Did you mean %r?" % (problem, suggestion)
    if known:
        return "%s It has: %s." % (problem, ", ".join(known))
    return "%s It has none, so write %r alone." % (problem, processor)

def parse_target_id(text):
    """Checks one target ID.

    Args:
        text: a target ID, such as "gfx90a:xnack+".

    Returns:
        A struct of `id`, the canonical spelling; `processor`; `wave`, the lanes in a wave; `shared_bytes`, the
        most for a block; `features`, a dict from each feature that is set to "+" or "-"; `vendor`; and `error`, which is
        None or says what to write instead.
    """
    if text.strip() in NVIDIA_ARCHS:
        return struct(id = text.strip(), processor = text.strip(), wave = 32, shared_bytes = None, features = {}, vendor = "nvidia", error = None)
    parts = text.strip().split(":")
    processor = parts[0]
    if processor not in ARCHS:
        return _invalid(_unknown_processor(processor))

    features = {}
    for part in sorted(parts[1:]):
        signed = part.endswith(("+", "-"))
        name = part[:-1] if signed else part
        if name not in ARCHS[processor]["features"]:
            return _invalid(_unknown_feature(text, processor, name))
        if not signed:
            return _invalid("%r: a feature needs a sign. Write \"%s+\" or \"%s-\"." % (text, name, name))
        if name in features:
            return _invalid("%r sets %s twice. Keep one." % (text, name))
        features[name] = part[-1]

    return struct(
        id = ":".join([processor] + [name + sign for name, sign in features.items()]),
        processor = processor,
        wave = ARCHS[processor]["wave"],
        shared_bytes = ARCHS[processor]["shared_kib"] * 1024,
        features = features,
        vendor = "amd",
        error = None,
    )

def parse_target_ids(texts):
    """Checks the target IDs of one fat binary.

    Args:
        texts: a list of target IDs.

    Returns:
        A struct of `targets`, the results of parse_target_id in order and without repeats, and `error`.
    """
    targets = {}
    for text in texts:
        target = parse_target_id(text)
        if target.error:
            return struct(targets = [], error = target.error)

        for other in targets.values():
            if other.vendor != target.vendor:
                return struct(targets = [], error = "%r and %r are GPUs of two vendors, and a program has one vendor's runtime. Build once for each." % (other.id, target.id))

            # A GPU would match both code objects, so clang refuses to bundle them.
            if other.processor == target.processor and other.features.keys() != target.features.keys():
                return struct(targets = [], error = (
                    "%r and %r cannot be built together. " % (other.id, target.id) +
                    "Set each feature in all of a processor's target IDs, or in none."
                ))
        targets[target.id] = target
    if not targets:
        return struct(targets = [], error = "no GPU architecture is named. Name one, such as \"gfx90a\".")
    return struct(targets = targets.values(), error = None)

def native_ids(gpu_names):
    """Says what `native` stands for: the host's GPUs that are in the table, or the default if it has none.

    Args:
        gpu_names: the architecture of each of the host's GPUs.

    Returns:
        A struct of `ids` and `error`.
    """
    if not gpu_names:
        return struct(ids = [name for name, arch in ARCHS.items() if arch.get("default")], error = None)
    known = [name for name in gpu_names if name in ARCHS or name in NVIDIA_ARCHS]
    return struct(ids = known, error = None if known else (
        "this machine's GPU is a %s, which this release of rules_hip does not know. " % gpu_names[0] +
        "Update rules_hip, or name what to build for with --@rules_hip//rules:archs."
    ))

def runs_on(processor, gpu_name):
    """Tells whether code built for a processor, which may be a generic one, runs on a GPU.

    Args:
        processor: one of ARCHS or NVIDIA_ARCHS.
        gpu_name: the GPU's architecture, such as "gfx1151". It need not be in ARCHS.

    Returns:
        A bool.
    """
    if processor in NVIDIA_ARCHS:
        return runs_on_nvidia(processor, gpu_name)
    return processor == gpu_name or processor == ARCHS.get(gpu_name, {}).get("generic")
