import json
from pathlib import Path

import pytest

from game import InputError, generate, load
from game.storage.saves.drafts import DraftFile, EditableLevel, Origin

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("row", [-1, 12, 2**63])
def test_a_start_outside_the_maze_is_damage(tmp_path, row):
    (draft := DraftFile.new(tmp_path)).write(EditableLevel(generate(1)))
    draft.release()
    draft.path.write_text(json.dumps(json.loads(draft.path.read_text()) | {"start": [row, 0]}))
    with pytest.raises(InputError, match="left as it is"):
        draft.read()


def test_a_draft_of_the_first_release_opens_whole():
    work = DraftFile(FIXTURES / "saves" / "drafts" / "0011223344556677.json").read()
    assert work == EditableLevel(
        load(FIXTURES / "levels" / "format_1.txt"), Origin(Path("/levels/mine.txt"), "0123abcd")
    )


@pytest.mark.parametrize("name", ["", "mine.txt", "/levels/mi\0ne.txt"])
def test_a_draft_whose_file_has_no_whole_path_keeps_its_level(tmp_path, name):
    (draft := DraftFile.new(tmp_path)).write(EditableLevel(generate(1), Origin(Path(name))))
    draft.release()
    assert draft.read() == EditableLevel(generate(1))
