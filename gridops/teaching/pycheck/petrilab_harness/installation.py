"""Says where this Python's files are, and compiles the sources in standard input. It is run by itself."""
import binascii
import json
import marshal
import os
import site
import sys
import sysconfig
from importlib.util import MAGIC_NUMBER

# A .pyc file that begins so is used whatever the date of its source (PEP 552).
HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)

# The site's folders are asked for by name, since a .pth file can put any folder on sys.path.
files = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")]
files += site.getsitepackages() + [site.getusersitepackages(), sys.executable]
for prefix in sys.prefix, sys.base_prefix:
    files += [os.path.join(prefix, name) for name in ("lib", "lib64", "pyvenv.cfg")]

compiled = {}
for path, source in json.load(sys.stdin).items():
    folder, name = os.path.split(path[:-len(".py")])
    code = HEADER + marshal.dumps(compile(source, path, "exec"))
    compiled[f"{folder}/__pycache__/{name}.{sys.implementation.cache_tag}.pyc"] = binascii.b2a_base64(code).decode()

version = "{}.{}".format(*sys.version_info)
print(json.dumps({"version": version, "files": files, "userBase": site.getuserbase(), "compiled": compiled}))
