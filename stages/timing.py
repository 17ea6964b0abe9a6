"""Table 3: the seconds that an epoch of each model takes on this machine."""

import sys

from sentihop.speed.epochs import epoch_seconds
from sentihop.speed.hardware import hardware
from stages.files import read_params, write_json
from stages.runs import load_dataset, plans


def main(name: str) -> None:
    params = read_params()
    lstms = [plans(params, variant, 1) for variant in ("lstm", "tdlstm", "tdlstm_att")]
    memnets = [plans(params, "memnet", 1, hops=hops) for hops in params["studies"]["hop_counts"]]
    rows = epoch_seconds(load_dataset(name), [plan for (plan,) in lstms + memnets])
    write_json(f"results/timing/{name}.json", {"hardware": hardware(), "rows": rows})


if __name__ == "__main__":
    main(*sys.argv[1:])
