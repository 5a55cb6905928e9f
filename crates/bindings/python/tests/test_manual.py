"""The examples of docs/python.md. That for Dask runs on a local cluster of two workers."""

import re

import dask.dataframe as dd
import gridpuzzles as gp
import pandas as pd
from conftest import CHECKOUT, CLASH
from distributed import Client, LocalCluster


def test_the_examples_run_and_a_cluster_equals_one_process(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [it.to_line().replace(".", "0") for it in gp.generate_many(2000, seed=3)]
    lines[700:702] = [CLASH, "oops"]
    pd.DataFrame({"id": range(len(lines)), "puzzle": lines}).to_csv("puzzles.csv", index=False)
    page = (CHECKOUT / "docs/python.md").read_text(encoding="utf-8")
    names = {}
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, Client(cluster):
        for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
            exec(example, names)
        rows = dd.read_csv(tmp_path / "puzzles.csv", dtype=str, blocksize="20kB")
        assert rows.npartitions > 4
        spread = rows.map_partitions(names["solved"]).compute()

    alone = names["solved"](pd.read_csv("puzzles.csv", dtype=str))
    assert list(alone["status"][699:702]) == ["solved", "unsolvable", "error"]
    assert spread.to_csv(index=False) == alone.to_csv(index=False)
    assert (tmp_path / "solved.csv").read_text() == alone.to_csv(index=False)
