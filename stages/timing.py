"""Table 3: the seconds that an epoch of each model takes on this machine."""

from sentihop.core import paths
from sentihop.core.files import write_json
from sentihop.core.parameters import read_params
from sentihop.core.progress import progress
from sentihop.models import lstm, memnet
from sentihop.studies.timing import epoch_seconds, hardware
from sentihop.training.run import plans
from sentihop.training.storage import is_active, load_dataset


def main(name: str) -> None:
    params = read_params()
    timed = [plans(params, lstm.FAMILY, variant, 1)[0] for variant in lstm.FAMILY.variants]
    for hops in params["studies"]["hop_counts"]:
        timed += plans(params, memnet.FAMILY, "memnet", 1, hops=hops)
    rows = []
    if is_active(name):
        dataset = load_dataset(name, timed[0])
        rows = [epoch_seconds(dataset, plan) for plan in progress(timed, "timing", "models")]
    write_json(paths.notes(paths.RESULTS / "timing", name), {"hardware": hardware(), "rows": rows})
