"""Check all of params.yaml before any work is done, and plan the work on each dataset."""

from sentihop.core import paths
from sentihop.core.files import write_json
from sentihop.core.parameters import read_params
from sentihop.project.planning import plan_data, plan_results
from sentihop.project.validation import check_params


def main() -> None:
    params = read_params()
    check_params(params, paths.PARAMS)
    plans = plan_data(params)
    write_json(paths.DATA_PLAN, {name: dict(plan) for name, plan in plans.items()})
    write_json(
        paths.FETCH_PLAN, [n for n in params["published"] if n in plans and plans[n].is_read]
    )
    write_json(
        paths.RESULTS_PLAN, {name: dict(plan) for name, plan in plan_results(params).items()}
    )
