import errno
import os
import stat

import pytest

from slt_gui.files.atomic import write_atomically

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


@pytest.fixture
def existing(tmp_path):
    path = tmp_path / "scene.json"
    path.write_bytes(b"old")
    return path


def test_the_content_is_replaced_and_nothing_else_is_left(existing):
    write_atomically(existing, b"new")
    assert existing.read_bytes() == b"new"
    assert list(existing.parent.iterdir()) == [existing]


@posix_only
def test_a_new_file_gets_the_usual_permissions(existing):
    write_atomically(existing.with_name("new"), b"new")
    assert existing.with_name("new").stat().st_mode == existing.stat().st_mode


@posix_only
def test_links_and_permissions_are_kept(existing):
    existing.chmod(0o640)
    link = existing.with_name("link")
    link.symlink_to(existing)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert existing.read_bytes() == b"new"
    assert stat.S_IMODE(existing.stat().st_mode) == 0o640


def test_a_read_only_file_is_refused(existing):
    existing.chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        write_atomically(existing, b"new")
    assert existing.read_bytes() == b"old"


def test_a_folder_is_not_replaced(tmp_path):
    with pytest.raises(OSError, match="Not an ordinary file"):
        write_atomically(tmp_path, b"new")


def test_a_full_disk_keeps_the_old_content_and_names_the_file(existing, monkeypatch):
    def no_space(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_space)
    with pytest.raises(OSError, match=r"No space.*scene\.json"):
        write_atomically(existing, b"new")
    assert existing.read_bytes() == b"old"
    assert list(existing.parent.iterdir()) == [existing]
