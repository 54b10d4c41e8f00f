import json

import pytest

from game import InputError, generate
from game.storage.drafts import DraftFile, EditableLevel


@pytest.mark.parametrize("row", [-1, 12, 2**63])
def test_a_start_outside_the_maze_is_damage(tmp_path, row):
    (draft := DraftFile.new(tmp_path)).write(EditableLevel(generate(1)))
    draft.release()
    draft.path.write_text(json.dumps(json.loads(draft.path.read_text()) | {"start": [row, 0]}))
    with pytest.raises(InputError, match="left as it is"):
        draft.read()
