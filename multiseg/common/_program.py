"""Run a program as a process of its own, where Python's collector can be told to do less."""

import gc
from importlib import import_module

# New objects between two collections. At Python's own 700, a tenth of a short run goes to looking
# through modules as they load.
_OBJECTS_A_COLLECTION = 10_000


def run_program(name: str) -> None:
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        import_module(f"{name}.cli").main(prog_name=name)
    finally:
        gc.freeze()  # or Python looks through them all again as it exits
