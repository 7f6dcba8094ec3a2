"""Tests of target_id.bzl."""

load("@bazel_skylib//lib:unittest.bzl", "asserts", "unittest")
load(":target_id.bzl", "native_ids", "parse_target_id", "parse_target_ids", "runs_on")

def _valid_test_impl(ctx):
    env = unittest.begin(ctx)
    target = parse_target_id(" gfx90a:xnack+:sramecc-")
    asserts.equals(env, struct(
        error = None,
        features = {"sramecc": "-", "xnack": "+"},
        id = "gfx90a:sramecc-:xnack+",
        processor = "gfx90a",
        shared_bytes = 65536,
        vendor = "amd",
        wave = 64,
    ), target)
    parsed = parse_target_ids(["gfx11-generic", "gfx942:xnack+", "gfx942:xnack-", "gfx11-generic"])
    asserts.equals(env, ["gfx11-generic", "gfx942:xnack+", "gfx942:xnack-"], [target.id for target in parsed.targets])
    return unittest.end(env)

_ERRORS = {
    "": "no GPU architecture is named",
    "1151": 'Did you mean "gfx1151"?',
    "GFX90A": 'Did you mean "gfx90a"?',
    "banana": "The known ones are: gfx803, ",
    "gfx11-genric": 'Did you mean "gfx11-generic"?',
    "gfx1100:xnack+": 'It has none, so write "gfx1100" alone',
    "gfx900:sramecc+": "It has: xnack.",
    "gfx90a+xnack": 'Did you mean "gfx90a:xnack+"?',
    "gfx90a,gfx90a:xnack+": "cannot be built together",
    "gfx90a:xnack": 'Write "xnack+" or "xnack-"',
    "gfx90a:xnack+:xnack-": "sets xnack twice",
    "gfx90a:xnak+": 'Did you mean "xnack"?',
    "gfx9a0": 'Did you mean "gfx90a"?',
    "mi300x": 'Did you mean "gfx942"?',
    "sm_80,gfx90a": "GPUs of two vendors",
    "compute_80": "unknown NVIDIA architecture",
}

def _errors_test_impl(ctx):
    env = unittest.begin(ctx)
    for text, want in _ERRORS.items():
        error = parse_target_ids(text.split(",") if text else []).error or ""
        asserts.true(env, want in error, "%r gave %r" % (text, error))
    return unittest.end(env)

def _native_test_impl(ctx):
    env = unittest.begin(ctx)
    asserts.equals(env, ["gfx90a"], native_ids([]).ids)
    asserts.equals(env, ["gfx1100"], native_ids(["gfx9999", "gfx1100"]).ids)
    asserts.true(env, "this machine's GPU is a gfx9999" in native_ids(["gfx9999"]).error)
    return unittest.end(env)

def _runs_on_test_impl(ctx):
    env = unittest.begin(ctx)
    asserts.true(env, runs_on("gfx90a", "gfx90a"))
    asserts.true(env, runs_on("gfx11-generic", "gfx1151"))
    asserts.false(env, runs_on("gfx9-generic", "gfx90a"))
    asserts.false(env, runs_on("gfx1100", "gfx9999"))
    asserts.equals(env, [False, False, True, True], [runs_on("sm_86", gpu) for gpu in ["gfx90a", "sm_80", "sm_86", "sm_120"]])
    asserts.equals(env, [True, False], [runs_on("sm_90a", gpu) for gpu in ["sm_90", "sm_100"]])
    asserts.equals(env, [True, False], [runs_on("sm_100f", gpu) for gpu in ["sm_103", "sm_120"]])
    return unittest.end(env)

_valid_test = unittest.make(_valid_test_impl)
_errors_test = unittest.make(_errors_test_impl)
_native_test = unittest.make(_native_test_impl)
_runs_on_test = unittest.make(_runs_on_test_impl)

def target_id_test_suite(name):
    unittest.suite(name, _valid_test, _errors_test, _native_test, _runs_on_test)
