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
    repeat_weight: float = 4.08
    repeat_bare: float = 3.49
    repeat_prior: float = 1570
    repeat_flattening: float = 0.584
    # Terms that a topic's segments share, around the set's frequencies and the language's
    link_weight: float = 1.68
    link_bare: float = 2.33
    link_prior: float = 531
    link_prior_by_terms: float = 0.426
    link_flattening: float = 0.974
    link_background: float = 0.582
    link_cost: float = 0.88
    link_by_number: float = -0.134
    topic_by_overlap: float = 0.759
    topic_if_copied: float = 0.162
    # Terms that a topic's segments open with
    lead_weight: float = 2
    lead_prior: float = 10
    lead_cost: float = 3.3
    lead_by_number: float = -0.4
    # Vectors: units vary around their segment, and segments around their topic
    centring: float = 0.566
    own_weight: float = 13.5
    own_shrinkage: float = 9.56
    own_by_crowd: float = -1
    segment_spread: float = 0.332
    topic_weight: float = 17.8
    topic_shrinkage: float = 2.75
    topic_volume: float = 1.17
    topic_by_size: float = 0.0845
    topic_by_number: float = 0.242
    encoder_own: float = 1
    encoder_topic: float = 1
    # Order: a topic's place in its documents, and its neighbours there
    place_weight: float = 0.819
    pair_weight: float = 1.33
    edge_weight: float = 2.32
    pair_prior: float = 0.301
    order_bare: float = 1.47
    # Cues at a cut
    cue_new_terms: float = 6.04
    cue_new_terms_next: float = 1.5
    cue_subject: float = 1.5
    cue_long_unit: float = -0.3
    cue_after_long_unit: float = 0.2
    cue_ending_terms: float = 3.7
    cue_refers_back: float = -1
    cue_goes_on: float = -1.5
    cue_announces: float = 3
    cue_opener: float = 1
    cue_heading: float = 2.26
    cue_after_heading: float = -8.04
    # The price of a cut
    price: float = 17.3
    price_bare: float = 1.36
    price_alone: float = 1.29
    price_if_copied: float = 2.02
    price_by_size: float = 0.13
    price_by_own_size: float = 0.228
    price_by_overlap: float = -0.75
    price_by_unit: float = 0.53
    price_by_number: float = 0.182
    price_by_crowd: float = 0.25
    # The prior on the set's number of segments: their length in terms, and how firmly it holds
    shortest_length: float = 82
    length_growth: float = 4.3
    length_by_crowd: float = 0
    stiffness: float = 9
    stiffness_by_number: float = 1.05
    stiffness_by_overlap: float = -2.8
    # What a topic gains from its documents: the second, each one, and less as they add up
    second_holder: float = 6.47
    each_holder: float = 7.62
    holder_bare: float = -1.11
    holder_by_size: float = -0.212
    crowding: float = 9.25
    # The search's first sweeps: the share of the price that a cut costs, and the extra segments
    draft_price: float = 0.379
    draft_surplus: float = 1.5
