def as_stage(code, name="train"):
    """A program that starts as this stage does, and runs the code in place of its script."""
    return f"""
import types
import stages.__main__ as start
start.import_module = lambda _: types.SimpleNamespace(main=lambda: exec({code!r}, {{}}))
start.run({name!r})
"""
