"""Check all of params.yaml, so that a slip stops the run before any work is done."""

from sentihop.params import check_params
from stages.files import PARAMS, read_params

if __name__ == "__main__":
    check_params(read_params(), PARAMS)
