"""A self-signed certificate for 127.0.0.1, which is also its own authority."""

import subprocess


def make_certificate(folder):
    """Returns the paths of the certificate and of its key."""
    certificate, key = str(folder / "certificate.pem"), str(folder / "key.pem")
    request = (
        "openssl req -x509 -nodes -days 2 -newkey rsa:2048 "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        [*request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True
    )
    return certificate, key
