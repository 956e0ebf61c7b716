"""Configures lit. The parameter `build` names the build folder under test."""

import importlib.util
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

# Programs and Python modules that a test may name after `REQUIRES:`.
OPTIONAL_PROGRAMS = """
    chromium cmake dot dpkg-deb git ibdmchk iblinkinfo ibnetdiscover ibsim ip
    fish groff zsh
    libreoffice make ninja node nvim opensm pdftoppm pdftotext scontrol slurmctld
""".split()
OPTIONAL_MODULES = ["jsonschema", "networkx", "openpyxl", "yaml"]

tests = Path(__file__).resolve().parent
root = tests.parent
build = Path(lit_config.params.get("build", root / "build/release")).resolve()
tools = json.loads((build / "test-tools.json").read_text())

config.name = "fabc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".fab", ".test"]
config.excludes = ["Inputs", "support"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")

path = os.pathsep.join(
    [str(build / "bin"), tools["llvm_tools"], os.environ["PATH"], "/usr/sbin", "/sbin"]
)
config.environment.update(
    PATH=path,
    PYTHONPATH=str(tests / "support"),
    PYTHONDONTWRITEBYTECODE="1",
    PYTHONUTF8="1",
    # A sanitizer's report must not pass for one of fabc's own exit statuses.
    ASAN_OPTIONS="abort_on_error=1",
    UBSAN_OPTIONS="abort_on_error=1:print_stacktrace=1",
)

for name, value in {
    "%python": sys.executable,
    "%examples": root / "examples",
    "%exits": tests / "support/exits",
    "%root": root,
    "%build": build,
}.items():
    config.substitutions.append((name, shlex.quote(str(value))))
# Root may write anywhere, unless it gives up that right.
without_override = "setpriv --bounding-set=-dac_override --inh-caps=-dac_override"
config.substitutions.append(("%unprivileged", without_override if os.geteuid() == 0 else "env"))

features = config.available_features
features.update(name for name in OPTIONAL_PROGRAMS if shutil.which(name, path=path))
features.update(name for name in OPTIONAL_MODULES if importlib.util.find_spec(name))
if (root / "tools/vscode/node_modules").is_dir():
    features.add("vscode-packages")
if tools["sanitize"] == "ON":
    features.add("sanitizers")
if tools.get("build_type") == "Release":
    features.add("optimized")
if Path("/usr/share/i18n/locales/tr_TR").exists():
    features.add("locale-sources")
if "clone" in lit_config.params:
    features.add("clone")
    # ccache reuses objects only in the locale that made them.
    shared = ("HOME", "CCACHE_", "XDG_", "LANG", "LC_")
    config.environment.update(
        {name: value for name, value in os.environ.items() if name.startswith(shared)},
        FABC_TOOLCHAIN=os.environ.get("CONDA_PREFIX", "debian"),
    )
if os.geteuid() == 0:
    features.add("root")
for feature, probe in {
    "network-namespaces": "unshare --net --uts true",
    "mount-namespaces": "unshare --mount mount -t tmpfs probe /tmp",
}.items():
    if subprocess.run(probe, shell=True, capture_output=True, check=False).returncode == 0:
        features.add(feature)
