"""The RSA key that signs messages to a platform."""

from pathlib import Path

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from pylti1p3.registration import Registration

from workings.common.files import replacing
from workings.errors import WorkingsError


class Key:
    def __init__(self, path: Path) -> None:
        """Creates the key file if it is missing.

        A platform fetches the public key, so a new one needs no setup.
        """
        pem = serialization.Encoding.PEM
        if not path.exists():
            new = rsa.generate_private_key(65537, 2048)
            with replacing(path) as draft:
                draft.touch(mode=0o600)
                draft.write_bytes(
                    new.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
                )
        try:
            self.private = serialization.load_pem_private_key(path.read_bytes(), None)
        except ValueError:
            raise WorkingsError(f"{path} is damaged. Delete it, and a new one is made.") from None
        form = serialization.PublicFormat.SubjectPublicKeyInfo
        self.public = self.private.public_key().public_bytes(pem, form).decode()

    def as_key_set(self) -> dict[str, object]:
        return {"keys": [Registration.get_jwk(self.public)]}
