"""Topics that the user lists, or that a reference document's sections give."""

from multiseg.compare.answers._checklist import Checklist as Checklist
from multiseg.compare.answers._items import (
    Item as Item,
    TopicsLike as TopicsLike,
    read_checklist as read_checklist,
)
from multiseg.compare.answers._judge import (
    Judge as Judge,
    absence_features as absence_features,
)
from multiseg.compare.answers._signals import Signals as Signals
