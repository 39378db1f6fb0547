"""Write the Python stubs for the protos into the SDK."""

import os
import sys
from importlib.resources import files
from pathlib import Path

from grpc_tools import protoc

ROOT = Path(__file__).resolve().parent.parent
SDK = ROOT / "libs/sdk"
PACKAGE = SDK / "cardhall/v1"


def main() -> int:
    protos = sorted((ROOT / "protos/cardhall/v1").glob("*.proto"))
    services = [path for path in protos if "\nservice " in path.read_text()]
    for stub in PACKAGE.glob("*_pb2*"):
        if stub.name.partition("_pb2")[0] not in {path.stem for path in protos}:
            stub.unlink()
    # protoc finds the mypy plugins on PATH.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    common = ["protoc", f"-I{ROOT / 'protos'}", f"-I{files('grpc_tools') / '_proto'}"]
    messages = [f"--python_out={SDK}", f"--mypy_out=quiet:{SDK}", *map(str, protos)]
    stubs = [f"--grpc_python_out={SDK}", f"--mypy_grpc_out=quiet:{SDK}", *map(str, services)]
    return protoc.main([*common, *messages]) or protoc.main([*common, *stubs])


if __name__ == "__main__":
    sys.exit(main())
