"""Run the program, as `graphseg` or as `python -m graphseg`."""

from multiseg.common import run_program


def main() -> None:
    run_program("graphseg")


if __name__ == "__main__":
    main()
