"""How the default cuts beyond what its limits demand: no slivers, and enough chapters."""

from dataclasses import replace

import numpy as np

from multiseg.spans import Chunks, Decoded, LeastRisk, Plan, Scores, Seconds, Words

# With a count, no segment is shorter than this share of the mean.
_SLIVER = 0.21
# A text keeps its slivers if every cut is at least this likely.
_SURE = 0.9
# With a wanted length, every chapter is within this factor of the mean.
_AROUND_TARGET = 2.5
# Makers give a long recording more chapters than its words alone call for, and a show of hours has
# long ones again. What a cut's log weight gains at these durations; see benchmarks/chapters.py.
_CHAPTER_BONUSES, _SECONDS = (0, 1.1, 0.7), (600, 3600, 9000)


def _evened_in_time(plan: Plan, mean: float) -> Plan:
    plan = plan.preferring(Seconds("max_seconds", least=_SLIVER * mean))
    if plan.limits.target_seconds:
        plan = plan.preferring(Seconds("max_seconds", least=mean / _AROUND_TARGET))
        plan = plan.preferring(Seconds("max_seconds", most=mean * _AROUND_TARGET))
    return plan


def _with_count(plan: Plan, scores: Scores, count: int) -> Decoded | None:
    """The expected error alone would hide the cuts that it does not want beside other cuts."""
    document, limits = plan.document, plan.limits
    if count == 1 or limits.min_words is not None or limits.min_seconds is not None:
        return plan.decode(scores, LeastRisk())
    if document.times is not None:
        even = _evened_in_time(plan, np.ptp(document.times) / count)
        return even.decode(scores, LeastRisk()) or plan.decode(scores, LeastRisk())
    found = plan.decode(scores, LeastRisk())
    if found is None or found.support[found.cuts - 1].min() >= _SURE:
        return found
    words = Words("max_words")
    words.least = _SLIVER * words.totals(document)[1][-1] / count
    return plan.preferring(words).decode(scores, LeastRisk()) or found


def default_cuts(plan: Plan, scores: Scores) -> Decoded | None:
    """Decode the learned scorer's scores, where the user chose no decoder."""
    if plan.count:
        return _with_count(plan, scores, plan.count)
    if plan.limits.caps_length:
        return plan.decode(scores, Chunks())
    found, times = plan.decode(scores, LeastRisk()), plan.document.times
    bonus = 0 if times is None else np.interp(np.ptp(times), _SECONDS, _CHAPTER_BONUSES)
    if found is None or not bonus:
        return found
    more = plan.decode(replace(scores, gaps=scores.gaps + bonus), LeastRisk()) or found
    # The bonus is a preference, and makes no cut likelier to be true.
    return Decoded(more.cuts, found.support)
