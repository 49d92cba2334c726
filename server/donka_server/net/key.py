"""The server's key, by which its players know it. It is made once, and kept with the data."""

import datetime
import logging
import os
import ssl
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from donka_process.errors import CommandError
from donka_protocol import tls

logger = logging.getLogger(__name__)

FILE_NAME = "key.pem"


class KeyFileError(CommandError):
    pass


@dataclass(frozen=True)
class Key:
    context: ssl.SSLContext
    fingerprint: str


def open_key(folder: Path) -> Key:
    """A damaged file is never replaced: with a new key, every player would get a warning."""
    path = folder / FILE_NAME
    try:
        if not os.path.lexists(path):
            _write(path, _make_key())
            logger.info("made a new key, %s: anyone who knew an earlier one will be warned", path)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.minimum_version = ssl.TLSVersion.TLSv1_3
        context.num_tickets = 0  # no client resumes a session
        context.load_cert_chain(path, password="")  # or OpenSSL might ask for one
        return Key(context, tls.fingerprint(_certificate_shown(context)))
    except ssl.SSLError:
        remedy = "restore it, or delete it and have every player accept a new key"
        raise KeyFileError(f"{path} is damaged: {remedy}") from None
    except OSError as error:
        raise KeyFileError(f"cannot keep the key in {path}: {error.strerror}") from None


def _certificate_shown(context: ssl.SSLContext) -> bytes | None:
    """By a handshake in memory, since a key with a wrong digit loads and only then fails."""
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client = tls.client_context().wrap_bio(down, up)
    for side in (client, context.wrap_bio(up, down, server_side=True)):
        with suppress(ssl.SSLWantReadError):
            side.do_handshake()
    client.do_handshake()
    return client.getpeercert(binary_form=True)


def _make_key() -> bytes:
    """A private key and its self-signed certificate, which never expires."""
    from cryptography import x509  # slow to import, and needed at the first start alone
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


def _write(path: Path, data: bytes) -> None:
    """All or nothing, even through a power cut."""
    draft = path.with_suffix(".new")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    with draft.open("wb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
