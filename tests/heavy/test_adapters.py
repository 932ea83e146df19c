"""The adapters and the tokenizers, against the real libraries."""

import asyncio
import pickle
from itertools import pairwise

import pytest
from langchain_core.documents import Document as LangChainDocument
from llama_index.core import Document, MockEmbedding, VectorStoreIndex
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.schema import MetadataMode
from transformers import AutoTokenizer

from graphseg import split
from graphseg.adapters.langchain import TopicTextSplitter
from graphseg.adapters.llamaindex import TopicNodeParser

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.fixture
def text(cats, banks):
    """Its end repeats, so searching for a chunk's text would find the wrong place."""
    return f"# Cats\n\n{' '.join(cats)}\n\n# Banks\n\n{' '.join(banks[:1] * 30)}\n"


def test_langchain_keeps_metadata_and_offsets(text):
    source = LangChainDocument(text, metadata={"source": "a.md", "tags": ["x"]})
    chunks = TopicTextSplitter(300, 80, titles=True).transform_documents([source])
    places = [(one.metadata["start_index"], one.metadata["end_index"]) for one in chunks]
    assert [text[a:b] for a, b in places] == [one.page_content for one in chunks]
    assert all(a < c < b < d for (a, b), (c, d) in pairwise(places))
    assert (places[0][0], places[-1][1]) == (0, len(text) - 1)
    assert max(b - a for a, b in places) <= 300
    assert (chunks[0].metadata["segment_title"], chunks[-1].metadata["context"]) == (
        "Cats",
        "Banks",
    )
    chunks[0].metadata["tags"].append("y")
    assert chunks[1].metadata["tags"] == source.metadata["tags"] == ["x"]


def test_langchains_own_way_to_count_tokens(text):
    tokenizer = AutoTokenizer.from_pretrained(MINILM)
    splitter = TopicTextSplitter.from_huggingface_tokenizer(tokenizer, chunk_size=50)
    assert 25 < max(len(tokenizer.tokenize(one)) for one in splitter.split_text(text)) <= 50
    assert splitter.split_text(" \n") == []


def test_mistakes_show_when_an_adapter_is_made():
    with pytest.raises(ValueError, match="only one"):
        TopicTextSplitter(100, max_chars=200)
    with pytest.raises(ValueError, match="needs a tokenizer"):
        TopicNodeParser(max_tokens=100)
    with pytest.raises(TypeError, match="max_wrods"):
        TopicNodeParser(max_wrods=100)


def test_llamaindex_keeps_metadata_offsets_and_links(text):
    source, parser = Document(text=text, metadata={"file": "a.md"}), TopicNodeParser(max_words=50)
    nodes = parser.get_nodes_from_documents([source])
    assert all(text[one.start_char_idx : one.end_char_idx] == one.text for one in nodes)
    for one, following in pairwise(nodes):
        assert text[one.end_char_idx : following.start_char_idx].isspace()
        assert (one.next_node.node_id, one.ref_doc_id) == (following.node_id, source.doc_id)
    assert nodes[-1].metadata == {"context": "Banks", "file": "a.md"}
    assert "context: Banks\n" in nodes[-1].get_content(MetadataMode.EMBED)
    for copy in (pickle.loads(pickle.dumps(parser)), TopicNodeParser.from_dict(parser.to_dict())):
        again = asyncio.run(copy.aget_nodes_from_documents([source]))
        assert [one.start_char_idx for one in again] == [one.start_char_idx for one in nodes]


def test_llamaindex_pipelines_run(text):
    embedder = MockEmbedding(embed_dim=4)
    pipeline = IngestionPipeline(transformations=[TopicNodeParser(max_chars=400), embedder])
    nodes = pipeline.run(documents=[Document(text=text), Document(text="")])
    retriever = VectorStoreIndex(nodes, embed_model=embedder).as_retriever(similarity_top_k=99)
    assert {hit.node.node_id for hit in retriever.retrieve("cats")} == {n.node_id for n in nodes}
    assert len(nodes) > 4


@pytest.mark.parametrize("name", [MINILM, "openai-community/gpt2"])
@pytest.mark.parametrize("overlap", [0, 10])
def test_a_real_tokenizers_limit_is_never_exceeded(text, name, overlap):
    text += (
        "猫が好きです" * 40 + " " + "aGVsbG8" * 90 + "\n" * 99 + "🐈" * 70 + " [SEP] <|endoftext|>"
    )
    tokenizer = AutoTokenizer.from_pretrained(name)
    found = split(text, max_tokens=48, tokenizer=name, overlap=overlap)
    assert 24 < max(len(tokenizer.encode(one.text)) for one in found) <= 48
    assert found == split(text, max_tokens=48, tokenizer=tokenizer, overlap=overlap)


def test_langchain_takes_its_base_class_s_arguments(text):
    by_position = TopicTextSplitter(300, 0, len, "end", False, True).create_documents([text])
    assert "start_index" not in by_position[0].metadata
    by_name = TopicTextSplitter(chunk_size=300, keep_separator=True)
    assert by_name.split_text(text) == [one.page_content for one in by_position]
    assert by_name.split_text("a.pdf") == ["a.pdf"]


def test_llamaindex_keeps_its_options_in_a_pickle_and_leaves_room_for_metadata(text):
    parser = TopicNodeParser(max_tokens=60, tokenizer=lambda piece: piece.split())
    source = Document(text=text, metadata={"summary": "word " * 30})
    for one in (pickle.loads(pickle.dumps(parser)), parser):
        nodes = one.get_nodes_from_documents([source])
        assert 45 < max(len(n.get_content(MetadataMode.EMBED).split()) for n in nodes) <= 60
    with pytest.raises(ValueError, match="leaves no room"):
        parser.get_nodes_from_documents([Document(text=text, metadata={"a": "word " * 60})])
