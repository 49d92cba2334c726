"""The server's key, by which its players know it. It is made once, and kept with the data."""

import datetime
import logging
import os
import ssl
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from donka_process.command import CommandError
from donka_protocol import tls
from donka_server.storage import files

logger = logging.getLogger(__name__)

FILE_NAME = "key.pem"


@dataclass(frozen=True)
class Key:
    context: ssl.SSLContext
    fingerprint: str


def open_key(folder: Path) -> Key:
    """A damaged file is never replaced: with a new key, every player would get a warning."""
    path = folder / FILE_NAME
    try:
        if not os.path.lexists(path):
            with files.writing_whole(path) as file:
                file.write(_make_key())
            logger.info("made a new key, %s", path)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.num_tickets = 0  # no client resumes a session
        context.load_cert_chain(path, password="")  # without this, OpenSSL might ask for one
        return Key(context, tls.fingerprint(_certificate_shown(context)))
    except ssl.SSLError:
        remedy = "restore it, or delete it and have every player accept a new key"
        raise CommandError(f"{path} is damaged: {remedy}") from None
    except OSError as error:
        raise CommandError(f"cannot keep the key in {path}: {error.strerror}") from None


def _certificate_shown(context: ssl.SSLContext) -> bytes | None:
    """Shakes hands in memory, because a key with a wrong digit loads well and fails only there."""
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = tls.client_context().wrap_bio(down, up)
    for side in (client, context.wrap_bio(up, down, server_side=True)):
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    client.do_handshake()
    return client.getpeercert(binary_form=True)


def _make_key() -> bytes:
    """A private key and its self-signed certificate, which never expires."""
    from cryptography import x509  # imported late: it is slow, and only the first start needs it
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Donka")])
    certificate = x509.CertificateBuilder(
        issuer_name=name,
        subject_name=name,
        public_key=key.public_key(),
        serial_number=x509.random_serial_number(),
        not_valid_before=datetime.datetime(2000, 1, 1),
        not_valid_after=datetime.datetime(9999, 12, 31, 23, 59, 59),
    ).sign(key, hashes.SHA256())
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, form, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
