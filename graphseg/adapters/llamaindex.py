"""A LlamaIndex node parser. It needs multiseg's [llamaindex] extra."""

from collections.abc import Sequence
from typing import Any

from graphseg.adapters._chunker import check_options, chunks_of, with_room_for
from multiseg.common import missing_extra

try:
    from llama_index.core.bridge.pydantic import Field
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.node_utils import build_nodes_from_splits
    from llama_index.core.schema import BaseNode, MetadataMode
    from llama_index.core.utils import get_tqdm_iterable
except ImportError as error:
    raise missing_extra("The adapter for LlamaIndex", "llamaindex") from error

__all__ = ["TopicNodeParser"]

# Titles are made after the cuts, so this stands in for one.
_LONG_TITLE = "title " * 12


class TopicNodeParser(NodeParser):
    """Split documents into nodes where the topic changes, within a size.

    Each node keeps its document's metadata and relationships, and has exact ``start_char_idx``
    and ``end_char_idx``. A chunk's ``context`` joins the metadata, so the embedder sees it.
    The upper limits leave room for the metadata that is embedded with the text.

    Parameters
    ----------
    titles : bool, default=False
        Whether to add ``segment_title`` to the metadata, which takes longer.
    **options
        Those of `graphseg.split`, such as `max_tokens` and `tokenizer`, and those of `NodeParser`.
    """

    titles: bool = False
    options: dict[str, Any] = Field(default_factory=dict)

    def __init__(self, **given: Any) -> None:
        given.pop("class_name", None)
        if isinstance(given.get("id_func"), dict):  # `to_dict` keeps only the function's name
            del given["id_func"]
        own = {name: given.pop(name) for name in type(self).model_fields if name in given}
        own["options"] = own.get("options", {}) | given
        check_options(own["options"])
        super().__init__(**own)

    @classmethod
    def class_name(cls) -> str:
        return "TopicNodeParser"

    def __getstate__(self) -> dict[str, Any]:
        from joblib import wrap_non_picklable_objects

        # The base class would drop all the options if pickle refused one, such as a lambda.
        state = NodeParser.__getstate__(self.model_copy(update={"options": {}}))
        state["__dict__"]["options"] = wrap_non_picklable_objects(self.options, keep_wrapper=False)
        return state

    def _preface(self, source: Any) -> str:
        """What the embedder will see beside a node's text and its context."""
        if not self.include_metadata:
            return ""
        has_titles = self.titles or self.options.get("titler")
        added = {"context": ""} | ({"segment_title": _LONG_TITLE} if has_titles else {})
        blank = source.model_copy(update={"metadata": added | source.metadata})
        return f"{blank.get_metadata_str(MetadataMode.EMBED)}\n\n"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        parsed: list[BaseNode] = []
        for source in get_tqdm_iterable(nodes, show_progress, "Splitting by topic"):
            text = source.get_content(metadata_mode=MetadataMode.NONE)
            chunks = chunks_of(
                text, with_room_for(self._preface(source), self.options), True, self.titles
            )
            made = build_nodes_from_splits([c.text for c in chunks], source, id_func=self.id_func)
            for node, chunk in zip(made, chunks, strict=True):
                node.start_char_idx, node.end_char_idx = chunk.start, chunk.stop
                if self.include_metadata:
                    added = {key: value for key, value in chunk.metadata.items() if value}
                    node.metadata = added | source.metadata
            parsed += made
        return parsed

    def _postprocess_parsed_nodes(self, nodes: list[Any], parent_doc_map: Any) -> list[BaseNode]:
        # The base class searches for each node's text, and so misplaces text that repeats.
        offsets = [(node.start_char_idx, node.end_char_idx) for node in nodes]
        linked = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, (start, stop) in zip(nodes, offsets, strict=True):
            node.start_char_idx, node.end_char_idx = start, stop
        return linked
