"""The constants of the extended model. benchmarks/multiseg_weights.py fits them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """One setting for every kind of text. Scores are in nats, at a temperature of 1.

    A name with "by" is the power of a measure of the set, relative to a typical set's: its
    documents' "size" in terms, their "number", the "overlap" of their terms, or the terms in a
    "unit". A name with "bare" applies where there are no vectors.
    """

    # Terms that repeat inside a segment, around the document's flattened frequencies
    repeat_weight: float = 3.5
    repeat_bare: float = 2.5
    repeat_prior: float = 1400
    repeat_flattening: float = 0.48
    # Terms that a topic's segments share, around the set's frequencies and the language's
    link_weight: float = 1.1
    link_bare: float = 2.2
    link_prior: float = 280
    link_prior_by_terms: float = 0.56
    link_flattening: float = 0.89
    link_background: float = 0.43
    link_cost: float = 0.7
    link_by_number: float = -0.15
    topic_by_overlap: float = 0.8
    topic_if_copied: float = 0.5
    # Vectors: units vary around their segment, and segments around their topic
    centring: float = 0.8
    own_weight: float = 12.5
    own_shrinkage: float = 7.9
    segment_spread: float = 0.27
    topic_weight: float = 20
    topic_shrinkage: float = 2.7
    topic_volume: float = 1.4
    topic_by_size: float = 0.3
    topic_by_number: float = 0.1
    encoder_own: float = 1
    encoder_topic: float = 1
    # Order: a topic's place in its documents, and its neighbours there
    place_weight: float = 0.9
    pair_weight: float = 1.2
    edge_weight: float = 2.4
    pair_prior: float = 0.27
    order_bare: float = 0.75
    # Cues at a cut
    cue_new_terms: float = 4.9
    cue_ending_terms: float = 2.8
    cue_heading: float = 3
    cue_after_heading: float = -7.9
    # The price of a cut
    price: float = 13.5
    price_bare: float = 1.2
    price_alone: float = 1.15
    price_if_copied: float = 1.8
    price_by_size: float = 0.21
    price_by_own_size: float = 0.15
    price_by_overlap: float = -0.8
    price_by_unit: float = 0.35
    price_by_number: float = 0.35
    # The prior on the set's number of segments: their length in terms, and how firmly it holds
    shortest_length: float = 70
    length_growth: float = 4
    stiffness: float = 4
    stiffness_by_number: float = 0.8
    stiffness_by_overlap: float = -1
    # What a topic gains from its documents: the second, each one, and less as they add up
    second_holder: float = 6.3
    each_holder: float = 7.5
    holder_bare: float = -1.1
    holder_by_size: float = 0.8
    crowding: float = 8.4
    # The search
    draft_price: float = 0.37
    first_temperature: float = 3.1
    last_temperature: float = 0.9
    fineness: float = 0.46
