"""Run the program, as `multiseg` or as `python -m multiseg`."""

from multiseg.common import run_program


def main() -> None:
    run_program("multiseg")


if __name__ == "__main__":
    main()
