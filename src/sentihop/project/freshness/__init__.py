"""The one answer to "is this result current?", given without the data.

A lock file holds a chain of hashes from the code to the reports. `chain` checks each link of it.
`pipeline` feeds it the stages that are switched on, and `optional_lock` those that have run but
may be switched off now.
"""
