"""A contract for import-linter that needs no list of packages, and so covers new ones too."""

from importlinter import Contract, ContractCheck, output


class PrivateModules(Contract):
    """`a.b._c` may be imported from within `a.b`, and from nowhere else."""

    def check(self, graph, verbose):
        breaches = [
            f"{importer} -> {module}"
            for module in sorted(graph.modules)
            if "._" in module
            for importer in graph.find_modules_that_directly_import(module)
            if not f"{importer}.".startswith(module.rpartition("._")[0] + ".")
        ]
        return ContractCheck(kept=not breaches, metadata={"breaches": breaches})

    def render_broken_contract(self, check):
        for breach in check.metadata["breaches"]:
            output.print_error(breach)
