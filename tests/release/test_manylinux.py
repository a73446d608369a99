"""The released wheel, in an environment that has nothing else."""

import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from program import ROOT
from serving import serving

README = (ROOT / "README.md").read_text()
GLIBC = re.compile(r"(ld-linux-x86-64|lib(c|dl|m|pthread|rt|util))\.so\.\d")


@pytest.fixture(scope="module")
def wheel():
    version = "cp312-abi3" if sys.version_info >= (3, 12) else f"cp3{sys.version_info.minor}"
    (found,) = (ROOT / "dist").glob(f"plywise-*-{version}-*manylinux*.whl")
    return found


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clean environment")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin" / "pip", "install", "--only-binary=:all:", wheel], check=True)
    return folder


def output(installed, program, *arguments, stdin=""):
    """With no compiler, nor any other program, on the path."""
    return subprocess.check_output(
        [installed / "bin" / program, *arguments],
        env={"PATH": str(installed / "bin")},
        cwd=installed,
        input=stdin,
        text=True,
    )


def test_the_readmes_python_gives_what_it_says(installed):
    code = re.search(r"```python\n(.*?)```", README, re.DOTALL)[1]
    claims = re.findall(r"(.*)  # (.*)", code)
    assert len(claims) >= 2
    code = re.sub(r"(.*)  # .*", r"print(repr(\1))", code)
    assert output(installed, "python", "-c", code).splitlines() == [said for _, said in claims]


def test_the_readmes_commands_run(installed):
    (installed / "game.pgn").write_text("1. h2e2 h9g7 2. h0g2 i9h9 *")
    (installed / "proofs").symlink_to(ROOT / "proofs")
    commands = re.findall(r"^\./run\.sh (\w.*)", README, re.MULTILINE)
    lasting = re.compile(r"^(play|serve)|file:|kaggle:")
    printed = [
        output(installed, "plywise", *shlex.split(command, comments=True))
        for command in commands
        if not lasting.search(command)
    ]
    assert len(printed) >= 8
    assert "2693074/135135" in "".join(printed)
    with serving(program=installed / "bin" / "plywise", env={}) as server:
        assert server.ask("expect", rewards="20,10,-20")["value"] == "1915/96"


@pytest.mark.parametrize(
    ("name", "greeting", "answer"),
    [("pbrain-plywise", "START 15", "OK"), ("plywise-uci", "uci", "uciok")],
)
def test_the_engines_need_no_arguments(installed, name, greeting, answer):
    assert output(installed, name, stdin=f"{greeting}\n").splitlines()[-1] == answer


def test_it_loads_only_glibc_and_its_own_gmp(installed):
    (module,) = installed.rglob("plywise/_core*.so")
    loaded = re.findall(r"(/.*) \(0x", subprocess.check_output(["ldd", module], text=True))
    (other,) = (Path(name) for name in loaded if not GLIBC.fullmatch(Path(name).name))
    assert other.name.startswith("libgmp")
    assert other.resolve().is_relative_to(installed)
    needs = subprocess.check_output(["ldd", installed / "bin" / "plywise"], text=True)
    assert all(GLIBC.fullmatch(Path(name).name) for name in re.findall(r"(/.*) \(0x", needs))
    assert "not found" not in needs


def test_it_has_the_notices_and_gmps_source_is_beside_it(wheel):
    with zipfile.ZipFile(wheel) as archive:
        (name,) = (name for name in archive.namelist() if name.endswith("licenses/NOTICES.txt"))
        notices = archive.read(name).decode()
    for library in ("gmp", "zlib", "expat", "fmtlib", "libuv1", "libcxx", "robin-map"):
        assert f"======== {library}" in notices
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in notices
    assert list((ROOT / "dist" / "sources").glob("gmp_*.orig.tar.*"))
