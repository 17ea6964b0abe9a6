"""`python -m stages NAME ARGUMENT...` calls `main` of stages/NAME.py or optional/stages/NAME.py."""

import gc
import sys
from importlib import import_module
from importlib.util import find_spec

from sentihop.core.arithmetic import make_portable
from sentihop.core.errors import SentihopError
from sentihop.core.orphans import end_with_dvc

# Portable arithmetic would distort these stages' times, or make a transformer three times slower.
NATIVE = ("timing", "speed", "train_encoder", "train_general", "score_general", "adapt", "curve")


def run(name: str, *arguments: str) -> None:
    end_with_dvc()
    if name not in NATIVE:
        make_portable()
    gc.set_threshold(50_000)  # with `freeze` below, this saves each stage 0.1 to 0.3 seconds
    package = "stages" if find_spec(f"stages.{name}") else "optional.stages"
    try:
        import_module(f"{package}.{name}").main(*arguments)
    except SentihopError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("Interrupted. The next run carries on from this stage.")
    gc.freeze()


if __name__ == "__main__":
    run(*sys.argv[1:])
