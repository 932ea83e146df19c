"""The `multiseg evaluate` command, and what `graphseg evaluate` shares with it."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from multiseg.cli._options import build_model, count_option, model_options, together
from multiseg.cli._terminal import progress
from multiseg.common import VERSION
from multiseg.io.files import located
from multiseg.io.readers import parse_json

_FORMAT_VERSION = 1
_BASELINES = ("Coarse", "Fine", "K-means", "Pipeline", "HTMM")


def _parameters(_: click.Context, __: click.Parameter, text: str) -> dict[str, Any]:
    try:
        parameters = parse_json(text)
    except ValueError:
        parameters = None
    if not isinstance(parameters, dict):
        raise click.BadParameter("""give a JSON object, as in '{"segment_length": 8}'.""")
    return parameters


evaluate_options = together(
    click.argument("corpus"),
    click.option(
        "-f",
        "--format",
        type=click.Choice(("text", "json"), case_sensitive=False),
        default="text",
        show_default=True,
    ),
    click.option(
        "--params",
        default="{}",
        metavar="JSON",
        callback=_parameters,
        help="Further parameters of the estimator.",
    ),
    model_options,
)


def check_no_model_options(baseline: str, options: Mapping[str, Any]) -> None:
    given = [name for name, value in options.items() if value is not None]
    if given:
        option = "--" + given[0].replace("_", "-")
        raise click.UsageError(f"{option} does not apply to --baseline {baseline}.")


def label_sets(
    sets: Sequence[Sequence[Any]], model_for: Callable[[Any], Any], jobs: int | None
) -> list[Any]:
    """Fit a model to each set of labelled documents, without the labels, and give its own."""
    from joblib import Parallel, delayed

    def label(documents: Sequence[Any]) -> Any:
        model = model_for(documents)
        with located(documents[0].name):
            return model.fit_predict([document.units for document in documents])

    parallel = Parallel(jobs or -1, prefer="threads", return_as="generator")
    found = []
    with progress("Evaluating") as update:
        for labels in parallel(map(delayed(label), sets)):
            found.append(labels)
            update(len(found), len(sets))
    return found


def print_scores(counts: Mapping[str, int], scores: Mapping[str, float], format: str) -> None:
    if format == "json":
        print(
            json.dumps(
                {"format": _FORMAT_VERSION, "version": VERSION, **counts, "scores": scores},
                indent=2,
            )
        )
        return
    for name, count in counts.items():
        print(f"{name:20}{count:7}")
    for name, score in scores.items():
        print(f"{name:20}{score:7.3f}")


@click.command(short_help="Score the model on labelled sets of documents.")
@evaluate_options
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="[default: 0]")
@count_option("--max-topics", "The most shared topics to find.")
@click.option("--paper", metavar="NAME", help="Score a published model, such as MultiSeg-3.")
@click.option(
    "--baseline",
    type=click.Choice(_BASELINES, case_sensitive=False),
    help="Score a baseline, which is told the true numbers of topics and segments.",
)
def evaluate(
    corpus: str,
    format: str,
    params: dict[str, Any],
    seed: int,
    baseline: str | None,
    language: str,
    encoding: str | None,
    jobs: int | None,
    **options: Any,
) -> None:
    """Align each set of a labelled corpus, and score the result against its labels.

    CORPUS is JSON Lines, plain or compressed, with "set", "units" and "labels" for each document;
    or a folder in the TopicSeg layout, with files SET.0, SET.1, ... and SET.label.

    \b
    Examples:
      multiseg evaluate news.jsonl.xz
      multiseg evaluate topicseg/news/ --paper MultiSeg-3 --format json
      multiseg evaluate news.jsonl.xz --baseline Pipeline
    """
    from sklearn.base import clone

    import multiseg
    from multiseg import metrics
    from multiseg.baselines import with_true_counts

    if baseline is None:
        model = build_model(
            multiseg.MultiSegmenter, random_state=seed, language=language, **options
        )
    else:
        check_no_model_options(baseline, options)

    def model_for(documents: list[metrics.LabelledDocument]) -> Any:
        chosen = clone(model) if baseline is None else with_true_counts(baseline, documents, seed)
        return chosen.set_params(**{"language": language, **params})

    sets = metrics.read_corpus(corpus, encoding=encoding)
    truth = [[document.labels for document in documents] for documents in sets]
    found = label_sets(sets, model_for, jobs)
    scores = metrics.score_sets(truth, found, all_shared=baseline is not None)
    print_scores({"sets": len(sets), "documents": sum(map(len, sets))}, scores, format)
