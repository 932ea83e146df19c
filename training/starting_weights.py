"""Where the search for the score's weights starts: round numbers, each with its reason.

The reasons give each value's sign and rough size. Earlier fits, and trials on the tuning halves,
chose among the sizes that they allow.
Scores are in nats; multiseg/sampler/default/ uses each name.
"""

START = {
    # One factor for all that a segment scores alone, and for all that a topic scores.
    "own_scale": 1.0,
    "topic_scale": 1.0,
    "holder_scale": 1.0,  # and for the three weights on a topic's documents
    "encoder_share": 1.0,  # no fitted set has an encoder; it counts as much as the built-in vectors
    "heading_length": 1.0,  # a heading is short, but says as much as a usual sentence
    "least_support": -2.0,  # log odds: the chains' alignment stands unless it is 7 to 1 against
    # Terms that repeat in a segment. A prior of a few documents' worth makes one repeat weak
    # evidence, so the weight makes up for it. Square roots of counts allow for bursts.
    "repeat_weight": 2.5,
    "repeat_prior": 1500.0,
    "repeat_flattening": 0.6,
    # Terms that a topic's segments share. The prior is about one document's terms, and grows
    # almost with the set. Sharing nothing is normal, so size costs less than it would in theory.
    "link_weight": 2.0,
    "link_prior": 600.0,
    "link_prior_by_terms": 0.8,
    "link_flattening": 0.9,
    "link_background": 2.0,  # the language at large is a larger sample than the set
    "link_cost": 0.7,
    # Opening terms count like other shared terms, with a prior of about one document's segments.
    "lead_weight": 2.5,
    "lead_prior": 10.0,
    "lead_cost": 2.0,
    # Vectors. A normal model has half their hundred dimensions as its weight. Within a document
    # the scorer has used them already, so there they count less and need more units.
    "topic_weight": 50.0,
    "topic_shrinkage": 2.0,
    "topic_volume": 1.0,
    "own_weight": 20.0,
    "own_shrinkage": 7.0,
    "segment_spread": 0.15,  # beyond six units, more of one segment say little more of its topic
    "lexicon_share": 0.25,  # it is smaller than the built-in vectors, and much like them
    "length_power": 0.25,  # a long unit's vector is steadier, by less than a square root
    # Place and length of units: a dozen dimensions, with the slow waves first.
    "shape_weight": 3.0,
    "shape_volume": 0.1,
    "shape_by_wave": 0.75,
    "shape_length": 2.0,
    # Order. A pair of neighbours seen before is about ten times as likely. Words are overcounted
    # several times, since they come in bursts, so each prior is too, to hold its own.
    "order_weight": 1.0,
    "pair_prior": 0.125,
    "pair_weight": 4.0,
    "edge_weight": 3.0,
    # Cuts, on that same scale. A main heading outweighs any words; a cut with none costs half that.
    "cut_weight": 8.0,
    "heading_cut": 30.0,
    "unheaded_cut": 15.0,
    # The count. A cut at usual odds costs what a modest change of words earns. Chains make a few
    # too many, since joining can only remove some. Twice the expected number triples the price.
    "price": 14.0,
    "count": 1.1,
    "stiffness": 40.0,
    "most_paid": 0.6,  # of the price: a cut that nothing speaks for never pays
    "most_charged": 50.0,
    # Lengths are skewed, so the usual one is below the mean. A sprawl hides more than a sliver.
    "usual_length": 0.6,
    "sliver_cost": 2.0,
    "sprawl_cost": 6.0,
    # A user compares documents that have topics in common, so sharing one earns half a cut's
    # price. The third and later holders earn less at first, or all would join the largest topic.
    "second_holder": 8.0,
    "each_holder": 6.0,
    "holder_taper": 8.0,
    # A unit with no match anywhere, or with a copy, is worth a nat or two either way.
    "unmatched_gain": 2.5,
    "copy_cost": 1.0,
    # Few topics return, and joining finds most of those, so the chains need a very strong reason.
    "return_cost": 50.0,
    # A draft has cuts at a third of the price, and three times the segments.
    "draft_price": 0.33,
    "draft_surplus": 2.0,
    "merge_chance": 0.42,  # a little under even: B-cubed loses more from a split topic
    # Each cut in a long document has more words to feed on, by about the root of their number.
    "price_by_own_size": 0.5,
    # A dot marks a slope on a trait of the set.
    # Copied sentences make any cut look like a change of topic, so there the cuts' own odds and
    # the expected count must decide.
    "own_scale.copied": -1.0,
    "link_cost.copied": 1.0,
    "cut_weight.copied": 1.0,
    "most_charged.copied": 1.5,
    "unmatched_gain.copied": 1.0,
    # A topic's score grows faster than its documents, so each counts for less among many.
    "link_weight.number": -0.5,
    "lead_weight.number": -0.5,
    "topic_weight.number": -0.25,
    "shape_weight.number": -0.25,
    "topic_volume.number": 0.75,
    "own_scale.crowd": -0.75,
    "stiffness.number": 0.5,
    "stiffness.crowd": 1.0,
    # Across languages, vectors and shapes must do the work of words too.
    "topic_weight.mixed": 1.0,
    "shape_weight.mixed": 2.0,
    "price.mixed": -0.5,
    # Shared words mean more where documents have many, and in long ones they come by chance.
    "topic_scale.overlap": 0.5,
    "topic_scale.size": -0.15,
    "cut_weight.size": 0.25,
    "return_cost.size": 0.4,
}

# One chain's luck on one set outweighs what most weights change, so a search over all of them
# wanders and gains nothing. These are the ones that matter most. A new slope starts at 0.
SEARCHED = (
    *("own_scale", "topic_scale", "holder_scale", "order_weight", "shape_weight", "cut_weight"),
    *("price", "count", "stiffness", "most_paid", "sprawl_cost", "sliver_cost"),
    *("heading_cut", "unheaded_cut", "return_cost", "merge_chance"),
    *("price.size", "price.unit", "price.number", "price.copied", "count.tracked"),
    *("topic_scale.unit", "topic_scale.uneven", "order_weight.tracked", "cut_weight.tracked"),
    *("own_scale.copied", "return_cost.unit", "merge_chance.tracked"),
)
