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
    repeat_weight: float = 4.53
    repeat_bare: float = 3.19
    repeat_prior: float = 1860
    repeat_flattening: float = 0.648
    # Terms that a topic's segments share, around the set's frequencies and the language's
    link_weight: float = 1.89
    link_bare: float = 1.79
    link_prior: float = 541
    link_prior_by_terms: float = 0.527
    link_flattening: float = 0.98
    link_background: float = 0.556
    link_cost: float = 0.797
    link_by_number: float = -0.186
    topic_by_overlap: float = 0.702
    topic_if_copied: float = 0.0885
    # Terms that a topic's segments open with
    lead_weight: float = 1.56
    lead_prior: float = 12.9
    lead_cost: float = 3.21
    lead_by_number: float = -0.358
    # Vectors: units vary around their segment, and segments around their topic
    centring: float = 0.55
    own_weight: float = 11.6
    own_shrinkage: float = 12.2
    own_by_crowd: float = -1.03
    segment_spread: float = 0.391
    topic_weight: float = 16.5
    topic_shrinkage: float = 3.28
    topic_volume: float = 1.26
    topic_by_size: float = 0.1
    topic_by_number: float = 0.359
    encoder_own: float = 1
    encoder_topic: float = 1
    # Order: a topic's place in its documents, and its neighbours there
    place_weight: float = 1.04
    pair_weight: float = 1.5
    edge_weight: float = 3.59
    pair_prior: float = 0.255
    order_bare: float = 1.57
    # Cues at a cut
    cue_new_terms: float = 5.13
    cue_new_terms_next: float = 2.42
    cue_subject: float = 1.61
    cue_long_unit: float = -0.333
    cue_after_long_unit: float = 0.69
    cue_ending_terms: float = 4.51
    cue_heading: float = 2.85
    cue_after_heading: float = -8.73
    # The price of a cut
    price: float = 18.6
    price_bare: float = 1.25
    price_alone: float = 1.17
    price_if_copied: float = 2.07
    price_by_size: float = 0.0639
    price_by_own_size: float = 0.273
    price_by_overlap: float = -0.748
    price_by_unit: float = 0.502
    price_by_number: float = 0.116
    price_by_crowd: float = 0.341
    # The prior on the set's number of segments: their length in terms, and how firmly it holds
    shortest_length: float = 94.5
    length_growth: float = 4.17
    stiffness: float = 8.47
    stiffness_by_number: float = 1.23
    stiffness_by_overlap: float = -2.69
    # What a topic gains from its documents: the second, each one, and less as they add up
    second_holder: float = 6.81
    each_holder: float = 8.43
    holder_bare: float = -2.38
    crowding: float = 8.44
    # The search's first sweeps: the share of the price that a cut costs, and the extra segments
    draft_price: float = 0.415
    draft_surplus: float = 3.17
