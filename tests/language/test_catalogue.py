"""If one of these fails, run `python -m assets.scripts.translations`, fill in the gaps, and run it again."""

from string import Formatter

from assets.scripts.translations import COMPILED, compiled, stored_catalogue, used_messages
from game.language import CHINESE, level_text, set_language
from game.storage.bundled import CAMPAIGN
from game.ui.art.font import text_width
from game.ui.layout import CANVAS, PADDING
from game.ui.play import lessons


def places(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def first(forms):
    return forms if isinstance(forms, str) else forms[0]


def test_every_message_has_a_translation_with_the_same_places():
    catalogue, faulty = stored_catalogue(), []
    for message, context, path in used_messages():
        entry = catalogue.get(message, context)
        translation = first(entry.string) if entry and not entry.fuzzy else ""
        if not translation or places(translation) != places(message if isinstance(message, str) else message[-1]):
            faulty.append((path.name, message))
    assert len(catalogue) > 1000
    assert faulty == []


def test_the_compiled_catalogue_is_up_to_date():
    assert COMPILED.read_bytes() == compiled(stored_catalogue())


def test_every_hint_and_lesson_fits_on_its_line():
    set_language(CHINESE)
    hints = [level_text(text) for text, _, path in used_messages() if path.is_relative_to(CAMPAIGN.parent)]
    taught = [*lessons._BEFORE_THE_START.values(), *lessons._IN_THE_PLAN.values()]
    lines = [*hints, *(words.format(act="Space") for words in taught)]
    assert len(hints) > 48
    assert [line for line in lines if text_width(line) > CANVAS.width - 2 * PADDING] == []
