"""Run the program as `python -m graphseg`."""

from graphseg.cli import main

if __name__ == "__main__":
    main(prog_name="graphseg")
