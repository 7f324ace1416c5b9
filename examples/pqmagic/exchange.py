"""Agrees on a secret between Python's pqmagic and the aigis-kem command, in both directions."""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from pqmagic import Kem


def aigis_kem(command: str, kem: str, *flags: str, stdin: bytes = b"") -> dict[str, bytes]:
    """Runs the command on raw bytes, and decodes the hex fields of its JSON."""
    program = [shutil.which("npx") or "npx", "--no", "aigis-kem"]
    arguments = [*program, command, "--kem", kem, "--format", "raw", "--json", *flags]
    output = subprocess.run(arguments, input=stdin, stdout=subprocess.PIPE, check=True).stdout
    fields = json.loads(output)
    return {name: bytes.fromhex(value) for name, value in fields.items() if name != "kem"}


def python_holds_the_key(name: str) -> bool:
    kem = Kem(name)
    public_key, secret_key = kem.keypair()
    sent = aigis_kem("encapsulate", name, stdin=public_key)
    return kem.decaps(sent["cipherText"], secret_key) == sent["sharedSecret"]


def node_holds_the_key(name: str) -> bool:
    pair = aigis_kem("keygen", name)
    cipher_text, shared_secret = Kem(name).encaps(pair["publicKey"])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "ciphertext.bin")
        path.write_bytes(cipher_text)
        received = aigis_kem("decapsulate", name, "--in", str(path), stdin=pair["secretKey"])
    return received["sharedSecret"] == shared_secret


def main() -> None:
    for name in ["AIGIS_ENC_1", "AIGIS_ENC_2", "AIGIS_ENC_3", "AIGIS_ENC_4"]:
        if not (python_holds_the_key(name) and node_holds_the_key(name)):
            sys.exit(f"{name}: the secrets differ")
        print(f"{name}: the same secret, in both directions")


if __name__ == "__main__":
    main()
