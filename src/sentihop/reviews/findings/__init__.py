"""From raw reviews to findings. `analysis.py` runs these steps, once and in this order:

1. `reading/` turns rows into reviews, and a table of their groups and stars.
2. `opinions/` asks the model for each review's opinions. The reviews then wait in `store.py`.
3. `themes/` groups the opinions by what they speak of.
4. `counts/` makes the `Summary`, from which `sentihop.reviews.outputs` writes every output.
"""
