import datetime
import os

import pytest
from cryptography import x509

from vision.web import certificate
from vision.web.certificate import certificate_for

HOSTS = ["localhost", "[::1]", "192.0.2.7"]


def test_it_names_every_host_and_only_its_owner_can_read_the_key(tmp_path):
    path = certificate_for(HOSTS, tmp_path / "new")
    extensions = x509.load_pem_x509_certificate(path.read_bytes()).extensions
    names = extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert {str(name.value) for name in names} == {"localhost", "::1", "192.0.2.7"}
    assert os.name == "nt" or path.stat().st_mode & 0o077 == 0


def test_it_is_kept_until_the_machine_has_a_new_address(tmp_path):
    first = certificate_for(HOSTS, tmp_path).read_bytes()
    assert certificate_for(HOSTS[:2], tmp_path).read_bytes() == first
    assert certificate_for([*HOSTS, "192.0.2.8"], tmp_path).read_bytes() != first


def test_it_is_renewed_before_it_expires(tmp_path, monkeypatch):
    monkeypatch.setattr(certificate, "LIFETIME", datetime.timedelta(hours=30))
    assert certificate_for(HOSTS, tmp_path).read_bytes() != certificate_for(HOSTS, tmp_path).read_bytes()


@pytest.mark.parametrize("kept", [slice(0), slice(300), slice(200, None)])
def test_a_damaged_file_is_replaced(tmp_path, kept):
    path = certificate_for(HOSTS, tmp_path)
    path.write_bytes(path.read_bytes()[kept])
    assert certificate_for(HOSTS, tmp_path).read_text().count("-----BEGIN") == 2
