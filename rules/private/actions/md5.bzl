"""MD5 (RFC 1321), which clang uses to name a file's device code, and which Starlark lacks."""

_MASK = 0xffffffff

_SHIFTS = [7, 12, 17, 22] * 4 + [5, 9, 14, 20] * 4 + [4, 11, 16, 23] * 4 + [6, 10, 15, 21] * 4

_SINES = [int(word, 16) for word in """
d76aa478 e8c7b756 242070db c1bdceee f57c0faf 4787c62a a8304613 fd469501 698098d8 8b44f7af ffff5bb1 895cd7be
6b901122 fd987193 a679438e 49b40821 f61e2562 c040b340 265e5a51 e9b6c7aa d62f105d 02441453 d8a1e681 e7d3fbc8
21e1cde6 c33707d6 f4d50d87 455a14ed a9e3e905 fcefa3f8 676f02d9 8d2a4c8a fffa3942 8771f681 6d9d6122 fde5380c
a4beea44 4bdecfa9 f6bb4b60 bebfbc70 289b7ec6 eaa127fa d4ef3085 04881d05 d9d4d039 e6db99e5 1fa27cf8 c4ac5665
f4292244 432aff97 ab9423a7 fc93a039 655b59c3 8f0ccc92 ffeff47d 85845dd1 6fa87e4f fe2ce6e0 a3014314 4e0811a1
f7537e82 bd3af235 2ad7d2bb eb86d391""".replace("\n", " ").strip().split(" ")]

def _mix(state, block):
    words = [block[i] | block[i + 1] << 8 | block[i + 2] << 16 | block[i + 3] << 24 for i in range(0, 64, 4)]
    a, b, c, d = state
    for i in range(64):
        if i < 16:
            f, g = (b & c) | (~b & d), i
        elif i < 32:
            f, g = (d & b) | (~d & c), 5 * i + 1
        elif i < 48:
            f, g = b ^ c ^ d, 3 * i + 5
        else:
            f, g = c ^ (b | ~d), 7 * i
        f = (f + a + _SINES[i] + words[g % 16]) & _MASK
        a, d, c, b = d, c, b, (b + (f << _SHIFTS[i] | f >> (32 - _SHIFTS[i]))) & _MASK
    return [(old + new) & _MASK for old, new in zip(state, [a, b, c, d])]

def md5_low64(text):
    """Returns what llvm::MD5Result::low() does, in hex without leading zeros.

    Args:
        text: a string. Bazel's strings are bytes.

    Returns:
        The first eight bytes of the digest, read as a little-endian number.
    """

    # The hash of a one-byte string is the byte.
    data = [hash(byte) & 0xff for byte in text.elems()]
    bits = len(data) * 8
    data += [0x80] + [0] * ((55 - len(data)) % 64) + [bits >> shift & 0xff for shift in range(0, 64, 8)]
    state = [0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476]
    for start in range(0, len(data), 64):
        state = _mix(state, data[start:start + 64])
    return "%x" % (state[1] << 32 | state[0])
