"""Topics that the user lists, or that a reference document's sections give."""

from multiseg.compare.checklist._items import (
    Item as Item,
    TopicsLike as TopicsLike,
    read_checklist as read_checklist,
)
from multiseg.compare.checklist._judge import (
    Judge as Judge,
    absence_features as absence_features,
    affinities as affinities,
)
from multiseg.compare.checklist._signals import Signals as Signals
