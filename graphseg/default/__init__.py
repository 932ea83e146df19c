"""The default method: weigh every span by the graph and other evidence, then decode exactly.

Documents are worked on in batches, end to end in shared arrays, so that Python does little and
threads seldom wait for each other. No value depends on another document of the batch.
"""

from graphseg.default._scorer import GraphScorer as GraphScorer
