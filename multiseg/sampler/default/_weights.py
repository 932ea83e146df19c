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
    repeat_weight: float = 5.25
    repeat_bare: float = 4.6
    repeat_prior: float = 2470
    repeat_flattening: float = 0.65
    # Terms that a topic's segments share, around the set's frequencies and the language's
    link_weight: float = 1.45
    link_bare: float = 1.8
    link_prior: float = 479
    link_prior_by_terms: float = 0.476
    link_flattening: float = 0.935
    link_background: float = 0.67
    link_cost: float = 0.821
    link_by_number: float = -0.204
    topic_by_overlap: float = 0.688
    topic_if_copied: float = 0.0743
    # Terms that a topic's segments open with
    lead_weight: float = 1.58
    lead_prior: float = 13.7
    lead_cost: float = 2.9
    lead_by_number: float = -0.407
    # Vectors: units vary around their segment, and segments around their topic
    centring: float = 0.501
    own_weight: float = 16.9
    own_shrinkage: float = 13.6
    own_by_crowd: float = -1.2
    segment_spread: float = 0.304
    topic_weight: float = 17.6
    topic_shrinkage: float = 4.03
    topic_volume: float = 1.38
    topic_by_size: float = 0.0692
    topic_by_number: float = 0.335
    encoder_own: float = 2
    encoder_topic: float = 3
    # Order: a topic's neighbours in its documents, and their two ends
    pair_weight: float = 1.84
    edge_weight: float = 3.42
    pair_prior: float = 0.308
    order_bare: float = 1.39
    # Cues at a cut
    cue_new_terms: float = 4.77
    cue_new_terms_next: float = 2.33
    cue_subject: float = 1.52
    cue_long_unit: float = -0.721
    cue_after_long_unit: float = 1.11
    cue_ending_terms: float = 4.05
    cue_heading: float = 1.69
    cue_after_heading: float = -8.54
    # The price of a cut
    price: float = 16.3
    price_bare: float = 1.14
    price_alone: float = 1.31
    price_if_copied: float = 2.23
    price_by_size: float = 0.108
    price_by_own_size: float = 0.294
    price_by_overlap: float = -0.705
    price_by_unit: float = 0.36
    price_by_number: float = 0.23
    # The prior on the set's number of segments: their length in terms, and how firmly it holds
    shortest_length: float = 90
    length_growth: float = 4.08
    stiffness: float = 9.33
    stiffness_by_number: float = 1.35
    stiffness_by_overlap: float = -2.84
    most_charged: float = 32
    # What a topic gains from its documents: the second, each one, and less as they add up
    second_holder: float = 6.72
    each_holder: float = 8.28
    holder_bare: float = -2.94
    crowding: float = 9.17
    return_cost: float = 60
    # The search's first sweeps: the share of the price that a cut costs, and the extra segments
    draft_price: float = 0.386
    draft_surplus: float = 2.55
