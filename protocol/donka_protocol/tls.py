"""How a client knows a server: by its key, which no authority has signed, as in SSH."""

import hashlib
import ssl
from functools import cache

_SHOWN_DIGITS = 20


@cache
def client_context() -> ssl.SSLContext:
    """The context accepts any certificate, so the caller must check the `fingerprint`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    return context


def fingerprint(certificate: bytes | None) -> str:
    """Hashes a certificate in DER form. A server makes its certificate once, with its key."""
    assert certificate, "TLS 1.3 has no handshake without one"
    return hashlib.sha256(certificate).hexdigest()


def shortened(fingerprint: str) -> str:
    """People compare the start of a fingerprint. Programs compare all of it."""
    return "-".join(fingerprint[start : start + 4] for start in range(0, _SHOWN_DIGITS, 4))
