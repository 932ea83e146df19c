"""Answer a checklist: topics that the user lists, or that a reference document's clauses give."""

from multiseg.compare.answers._checklist import Checklist as Checklist
from multiseg.compare.answers._items import (
    Item as Item,
    TopicsLike as TopicsLike,
    read_checklist as read_checklist,
)
