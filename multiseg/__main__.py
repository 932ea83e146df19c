"""Run the program as `python -m multiseg`."""

from multiseg.cli import main

if __name__ == "__main__":
    main(prog_name="multiseg")
