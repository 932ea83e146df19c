"""The `graphseg evaluate` command."""

from typing import Any

import click

from multiseg.cli import build_model
from multiseg.cli.evaluate import check_no_model_options, evaluate_options, label_sets, print_scores


@click.command(short_help="Score the model on labelled documents.")
@evaluate_options
@click.option("--count-given", is_flag=True, help="Tell the model each true number of segments.")
@click.option("--paper", metavar="NAME", help="Score a published system: SS+C, SS, FE or SN.")
@click.option(
    "--baseline",
    type=click.Choice(("C99", "BayesSeg"), case_sensitive=False),
    help="Score a baseline.",
)
def evaluate(
    corpus: str,
    format: str,
    params: dict[str, Any],
    count_given: bool,
    baseline: str | None,
    language: str,
    encoding: str | None,
    jobs: int | None,
    **options: Any,
) -> None:
    """Cut each document of a labelled corpus, and score the result against its labels.

    CORPUS is JSON Lines, plain or compressed, with "units" and "labels" for each document; or a
    file or folder in the Choi layout, with one unit a line and a row of = between segments.

    \b
    Examples:
      graphseg evaluate lectures.jsonl.xz
      graphseg evaluate choi/3-11/ --count-given --format json
      graphseg evaluate choi/3-11/ --paper SS+C
    """
    from sklearn.base import clone

    from graphseg import C99, GraphSegmenter
    from multiseg import baselines, metrics
    from multiseg.metrics import count_segments

    if baseline is None:
        model = build_model(GraphSegmenter, language=language, **options)
    else:
        check_no_model_options(baseline, options)
        model = {"C99": C99, "BayesSeg": baselines.BayesSeg}[baseline](language=language)
    model.set_params(**params)

    def model_for(alone: list[metrics.LabelledDocument]) -> Any:
        count = {"n_segments": count_segments(alone[0].labels) or None} if count_given else {}
        return clone(model).set_params(**count)

    sets = metrics.read_corpus(corpus, encoding=encoding)
    documents = [document for documents in sets for document in documents]
    found = label_sets([[document] for document in documents], model_for, jobs)
    scores = metrics.score_documents([d.labels for d in documents], [only for (only,) in found])
    print_scores({"documents": len(documents)}, scores, format)
