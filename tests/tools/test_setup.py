"""tools/setup.sh on a machine of mock commands."""

import shutil
import subprocess

from program import ROOT


def need_packages(tmp_path, mocks):
    for name in ("grep", "env"):
        (tmp_path / name).symlink_to(shutil.which(name))
    for name, body in mocks.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    script = f"set -euo pipefail; source '{ROOT}/tools/setup.sh'; need_packages cmake libgmp-dev"
    command = [shutil.which("bash"), "-c", script]
    done = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
    return done.stderr


def test_only_missing_packages_are_installed_and_named(tmp_path):
    mocks = {
        "dpkg-query": "echo 'cmake installed'; echo 'libgmp-dev config-files'",
        "apt-get": f"echo \"$*\" >> '{tmp_path}/calls'",
        "sudo": '"$@"',
    }
    assert "installing libgmp-dev\n" in need_packages(tmp_path, mocks)
    assert (tmp_path / "calls").read_text().endswith("--no-install-recommends libgmp-dev\n")


def test_elsewhere_they_are_listed(tmp_path):
    assert "cmake libgmp-dev" in need_packages(tmp_path, {})
