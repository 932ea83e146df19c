"""The constants of the extended model. benchmarks/multiseg_weights.py fits them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """One setting for every kind of text. Scores are in nats, at a temperature of 1.

    A name with "by" is the power of a measure of the set, relative to a typical set's: its
    documents' "size" in terms, their "number" up to a dozen, the "crowd" of them beyond that, the
    "overlap" of their terms, or the terms in a "unit". A name with "bare" applies where there are
    no vectors.
    """

    # Terms that repeat inside a segment, around the document's flattened frequencies
    repeat_weight: float = 5.27
    repeat_bare: float = 4.47
    repeat_prior: float = 2470
    repeat_flattening: float = 0.653
    # Terms that a topic's segments share, around the set's frequencies and the language's
    link_weight: float = 1.46
    link_bare: float = 1.5
    link_prior: float = 481
    link_prior_by_terms: float = 0.483
    link_flattening: float = 0.943
    link_background: float = 0.644
    link_cost: float = 0.81
    link_by_number: float = -0.177
    topic_by_overlap: float = 0.723
    topic_if_copied: float = 0.089
    # Terms that a topic's segments open with
    lead_weight: float = 1.6
    lead_prior: float = 13.7
    lead_cost: float = 3.19
    lead_by_number: float = -0.449
    # Vectors: units vary around their segment, and segments around their topic
    centring: float = 0.497
    own_weight: float = 14.5
    own_shrinkage: float = 10.7
    own_by_crowd: float = -0.995
    segment_spread: float = 0.366
    topic_weight: float = 19.7
    topic_shrinkage: float = 4.1
    topic_volume: float = 1.31
    topic_by_size: float = 0.0676
    topic_by_number: float = 0.351
    encoder_own: float = 1
    encoder_topic: float = 1
    # Order: a topic's place in its documents, and its neighbours there
    place_weight: float = 0.751
    pair_weight: float = 1.94
    edge_weight: float = 3.73
    pair_prior: float = 0.284
    order_bare: float = 1.39
    # Cues at a cut
    cue_new_terms: float = 4.64
    cue_new_terms_next: float = 2.08
    cue_subject: float = 1.44
    cue_long_unit: float = -0.611
    cue_after_long_unit: float = 0.983
    cue_ending_terms: float = 3.75
    cue_heading: float = 2.13
    cue_after_heading: float = -8.69
    # The price of a cut
    price: float = 18.2
    price_bare: float = 1.18
    price_alone: float = 1.33
    price_if_copied: float = 2.19
    price_by_size: float = 0.112
    price_by_own_size: float = 0.307
    price_by_overlap: float = -0.68
    price_by_unit: float = 0.46
    price_by_number: float = 0.157
    # The prior on the set's number of segments: their length in terms, and how firmly it holds
    shortest_length: float = 90.1
    length_growth: float = 4.31
    stiffness: float = 9.36
    stiffness_by_number: float = 1.3
    stiffness_by_overlap: float = -2.87
    most_charged: float = 30
    # What a topic gains from its documents: the second, each one, and less as they add up
    second_holder: float = 6.51
    each_holder: float = 8.55
    holder_bare: float = -2.6
    crowding: float = 8.86
    # The search's first sweeps: the share of the price that a cut costs, and the extra segments
    draft_price: float = 0.396
    draft_surplus: float = 2.65
