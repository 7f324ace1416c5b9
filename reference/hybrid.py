"""A slow, literal model of Aigis768-X25519, as docs/formats.md states it. Not constant-time."""

from hashlib import sha3_256, shake_256

from model import KEMS

AIGIS = KEMS["Aigis-enc-2"]
LABEL = b"aigis768-x25519"
P = 2**255 - 19
BASE = (9).to_bytes(32, "little")


def x25519(scalar: bytes, point: bytes) -> bytes:
    """The ladder of RFC 7748, section 5."""
    k = int.from_bytes(scalar, "little") & (2**254 - 8) | 2**254
    u = int.from_bytes(point, "little") % 2**255

    def double(x: int, z: int) -> tuple[int, int]:
        return (x * x - z * z) ** 2 % P, 4 * x * z * (x * x + 486662 * x * z + z * z) % P

    low, high = (1, 0), (u, 1)
    for bit in reversed(range(255)):
        (x2, z2), (x3, z3) = low, high
        total = (x2 * x3 - z2 * z3) ** 2 % P, u * (x2 * z3 - z2 * x3) ** 2 % P
        low, high = (total, double(*high)) if k >> bit & 1 else (double(*low), total)
    return (low[0] * pow(low[1], P - 2, P) % P).to_bytes(32, "little")


def expand(seed: bytes) -> tuple[bytes, bytes, bytes]:
    """Aigis-enc-768's public and secret keys, and X25519's secret key."""
    seeds = shake_256(LABEL + seed).digest(96)
    return *AIGIS.keygen(seeds[:64]), seeds[64:]


def combine(aigis_secret: bytes, curve_secret: bytes, curve_ct: bytes, curve_pk: bytes) -> bytes:
    if not any(curve_secret):
        raise ValueError("The X25519 point has low order")
    return sha3_256(aigis_secret + curve_secret + curve_ct + curve_pk + LABEL).digest()


def public_key(seed: bytes) -> bytes:
    pk, _, scalar = expand(seed)
    return pk + x25519(scalar, BASE)


def encapsulate(pk: bytes, coins: bytes) -> tuple[bytes, bytes]:
    ct, aigis_secret = AIGIS.encapsulate(pk[:-32], coins[:32])
    curve_pk, curve_ct = pk[-32:], x25519(coins[32:], BASE)
    return ct + curve_ct, combine(aigis_secret, x25519(coins[32:], curve_pk), curve_ct, curve_pk)


def decapsulate(ct: bytes, seed: bytes) -> bytes:
    _, sk, scalar = expand(seed)
    aigis_secret, curve_ct = AIGIS.decapsulate(ct[:-32], sk), ct[-32:]
    return combine(aigis_secret, x25519(scalar, curve_ct), curve_ct, x25519(scalar, BASE))
