import subprocess

from program import BUILD, ROOT
from serving import serving


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_the_example_builds_against_the_installed_package(tmp_path):
    prefix, build = tmp_path / "prefix", tmp_path / "build"
    output("cmake", "--install", BUILD, "--prefix", prefix)
    output(
        "cmake", "-GNinja", "-S", ROOT / "examples", "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}"
    )
    output("cmake", "--build", build)
    assert "against random play: 1915/96" in output(build / "ask")
    assert output(build / "domineering").splitlines()[:4] == [
        "2 x 2: win",
        "3 x 3: win",
        "4 x 4: win",
        "5 x 5: loss",
    ]
    with serving(program=prefix / "bin" / "plywise") as server:
        assert server.ask("about")["searches"] == 0
    assert output(prefix / "bin" / "plywise", "--version").startswith("plywise ")
