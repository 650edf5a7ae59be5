import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from tropeline.core.errors import TropelineError
from tropeline.core.files import publishing
from tropeline.core.tables import read_table


def test_a_folder_appears_only_when_it_is_whole(tmp_path):
    with publishing(tmp_path / "out") as draft:
        (draft / "a").write_text("first")
        assert not (tmp_path / "out").exists()
    with pytest.raises(KeyboardInterrupt), publishing(tmp_path / "out") as draft:
        (draft / "a").write_text("second")
        raise KeyboardInterrupt
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert (tmp_path / "out" / "a").read_text() == "first"


def test_a_table_from_a_later_release_is_refused(tmp_path):
    pq.write_table(pa.table({"a": [1]}, metadata={"tropeline_format": "99"}), tmp_path / "table.parquet")
    with pytest.raises(TropelineError, match="format 99"):
        read_table(tmp_path / "table.parquet")
