"""Checks MD5 against Python's hashlib: around the padding boundary, beyond ASCII, and with a leading zero."""

load("@bazel_skylib//lib:unittest.bzl", "asserts", "unittest")
load("//rules/private/actions:md5.bzl", "md5_low64")

def _md5_test_impl(ctx):
    env = unittest.begin(ctx)
    for text, digest in {
        "": "4b2008fd98c1dd4",
        "abc": "b04fd23c98500190",
        "a" * 55: "22a1f9dfb67217ef",
        "a" * 56: "b028f803c78a0c3b",
        "//pkg:name " * 20: "8ca13caa74ae689e",
        "größe.cu": "a042c1eebc353261",
        "13": "ea124c110e41cc5",
    }.items():
        asserts.equals(env, digest, md5_low64(text), text)
    return unittest.end(env)

md5_test = unittest.make(_md5_test_impl)
