"""Batches on a real Dask cluster, which the tests start on this machine."""

import os
import pickle
import socket

import joblib
import pytest

from graphseg import GraphSegmenter
from multiseg import Lexicon, MultiSegmenter, PerSet

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(host="127.0.0.1", processes=True, **options) as cluster,
        distributed.Client(cluster) as connected,
    ):
        yield connected


@pytest.fixture
def sent(monkeypatch):
    """The bytes of each task that goes to the cluster."""
    payloads, submit = [], distributed.Client.submit

    def submit_recorded(self, function, *arguments, **options):
        payloads.append(distributed.protocol.pickle.dumps((function, arguments, options)))
        return submit(self, function, *arguments, **options)

    monkeypatch.setattr(distributed.Client, "submit", submit_recorded)
    return payloads


@pytest.fixture
def lexicon(run, cats, banks, volcanoes):
    """own.npz, with a mark by which to know it in a task."""
    Lexicon.learn([cats, banks, volcanoes], credit="a mark").save("own.npz")
    assert b"a mark" in pickle.dumps(Lexicon.load("own.npz"))
    return os.path.abspath("own.npz")


@pytest.mark.parametrize("command", ["graphseg split", "multiseg align --sets"])
def test_the_commands_give_the_serial_result_and_send_the_lexicon_once(
    run, corpus, small_tasks, client, sent, lexicon, command
):
    corpus(24)
    line = f"{command} corpus.jsonl -f json --lexicon own.npz"
    assert (
        run(f"{line} --scheduler {client.scheduler.address}").stdout == run(f"{line} -j 1").stdout
    )
    assert (len(sent) > 6, sum(b"a mark" in payload for payload in sent)) == (True, 1)


@pytest.mark.parametrize("use_own", [False, True])
def test_joblib_gives_the_serial_result_without_sending_the_lexicon(
    corpus, client, sent, lexicon, use_own
):
    texts = [row["text"] for row in corpus(12)]
    sets = [texts[i : i + 3] for i in range(0, 12, 3)]
    options = {"lexicon": lexicon} if use_own else {}
    for model, X in [
        (GraphSegmenter(**options), texts),
        (PerSet(MultiSegmenter(random_state=0, **options)), sets),
    ]:
        serial = model.fit(X).segment(X)
        sent.clear()
        with joblib.parallel_config(backend="dask"):
            assert model.set_params(n_jobs=-1).segment(X) == serial
        assert 0 < max(map(len, sent)) < 100_000
        assert not any(b"a mark" in payload for payload in sent)


@pytest.mark.parametrize(("interface", "fatal_task"), [("command", 3), ("joblib", 1)])
def test_a_worker_may_die(run, corpus, small_tasks, client, tmp_path, interface, fatal_task):
    grave = tmp_path / "died"

    class DieOnce(distributed.WorkerPlugin):
        n_started = 0

        def transition(self, key, start, finish, **_):
            self.n_started += finish == "executing"
            if self.n_started == fatal_task and not grave.exists():
                grave.touch()
                os._exit(1)

    texts = [row["text"] for row in corpus(40)]
    client.wait_for_workers(2)
    client.register_plugin(DieOnce(), name="die-once")
    if interface == "command":
        line = "graphseg split corpus.jsonl -f jsonl"
        assert (
            run(f"{line} --scheduler {client.scheduler.address}").stdout
            == run(f"{line} -j 1").stdout
        )
    else:
        model = GraphSegmenter().fit(texts)
        serial = model.segment(texts)
        with joblib.parallel_config(backend="dask"):
            assert model.set_params(n_jobs=-1).segment(texts) == serial
    assert grave.exists()
    client.unregister_worker_plugin("die-once")


def test_no_scheduler_at_the_address_is_one_line(run, articles, monkeypatch):
    monkeypatch.setattr("multiseg.cli._workers._CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        (line,) = run(
            f"graphseg split articles --scheduler {address}", status=2
        ).stderr.splitlines()
    assert address in line
