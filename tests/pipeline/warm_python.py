"""A `python` that starts stages in forks of a process that has imported the libraries already.

On the sample, importing torch and spaCy takes most of a stage's time. DVC, the stage's command and
the project's own code are the real ones, and none of that code is imported beforehand.
"""

import json
import os
import runpy
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

LIGHT = "pandas pyarrow.parquet pydantic joblib pooch spacy sklearn.svm matplotlib.figure"
HEAVY = "torch torch._dynamo transformers.models.roberta.modeling_roberta"
# The words of the commands that get torch beforehand. Any other stage shows if it imports torch.
WITH_TORCH = "lstm context_avg cnn compact stages.train_extractor optional.stages.train_encoder"
WITH_TORCH += " stages.timing stages.speed"
CLIENT = """\
#!{python} -S
import json, os, socket, sys

if not " ".join(sys.argv[1:]).startswith("-m stages."):
    os.execv({python!r}, [{python!r}, *sys.argv[1:]])
is_heavy = sys.argv[2] != "stages.bundle" and set(sys.argv[2:4]) & set({with_torch!r}.split())
with socket.socket(socket.AF_UNIX) as server:
    server.connect(os.path.join(os.path.dirname(__file__), "heavy" if is_heavy else "light"))
    socket.send_fds(server, [b"."], [0, 1, 2])
    server.sendall(json.dumps([sys.argv[1:], os.getcwd(), dict(os.environ)]).encode() + b"\\n")
    sys.exit(int(server.recv(8) or 1))
"""


@contextmanager
def warm_python():
    """Yield the folder to put first on the PATH. Each has a hash seed of its own."""
    with TemporaryDirectory() as name:  # short enough for a socket's path
        client = Path(name, "python")
        client.write_text(CLIENT.format(python=sys.executable, with_torch=WITH_TORCH))
        client.chmod(0o755)
        with socket.socket(socket.AF_UNIX) as light, socket.socket(socket.AF_UNIX) as heavy:
            for listener, kind in ((light, "light"), (heavy, "heavy")):
                listener.bind(f"{name}/{kind}")
                listener.listen()
            numbers = light.fileno(), heavy.fileno()
            command = [sys.executable, "-P", __file__, *map(str, numbers)]
            server = subprocess.Popen(command, pass_fds=numbers, process_group=0)
        try:
            yield name
        finally:
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()


def serve(light, heavy):
    sys.modules["torch"] = None  # spaCy would import it
    import_module("spacy")
    del sys.modules["torch"]
    list(map(import_module, LIGHT.split()))
    listener = socket.socket(fileno=light)
    if not os.fork():
        listener = socket.socket(fileno=heavy)
        list(map(import_module, HEAVY.split()))
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    while True:
        with listener.accept()[0] as client:
            if not os.fork():
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                try:
                    client.sendall(b"%d" % run_stage(client))
                finally:
                    os._exit(0)


def run_stage(client):
    for target, number in enumerate(socket.recv_fds(client, 1, 3)[1]):
        os.dup2(number, target)
    arguments, folder, variables = json.loads(client.makefile().readline())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(variables)
    sys.path.insert(0, folder)
    sys.argv, status = arguments[1:], 0
    try:
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    except BaseException:
        sys.excepthook(*sys.exc_info())
        status = 1
    if log := variables.get("IMPORTS"):
        files = [getattr(m, "__dict__", {}).get("__file__") for m in list(sys.modules.values())]
        with Path(log).open("a") as file:
            print(json.dumps({"cmd": arguments, "files": files, "torch": uses_torch()}), file=file)
    sys.stdout.flush()
    sys.stderr.flush()
    return status


def uses_torch():
    """Where torch was there beforehand, whether any of the project's modules names it."""
    if "transformers" not in sys.modules:
        return "torch" in sys.modules
    ours = [module for name, module in sys.modules.items() if name.startswith("sentihop")]
    return any("torch" in vars(module) for module in ours)


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
