"""AMD's archives that `rocm.archive(version = ...)` knows, by system and version.

An archive is listed once two unrelated public sources give the same hash for it. None has been downloaded or
built with by this project. Whole URLs are kept, since AMD's base URL changes from release to release.
"""

RELEASES = {
    # The hash is in openxla/xla's third_party/gpus/rocm/rocm_redist.bzl and in the PKGBUILD of rocm-bin.
    ("linux", "10.2.0"): struct(
        url = "https://stable.repo.amd.com/rocm/core/tarball/therock-dist-linux-multiarch-10.2.0.tar.gz",
        sha256 = "6ac0b54de1a410b9727c37607c4c2cb6b4795c3db0a9b01393bccc8d8d01e87b",
    ),
}
