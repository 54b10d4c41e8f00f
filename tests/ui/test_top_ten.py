import json

from game.storage.saves.records import SCORING


def test_a_new_score_takes_its_rank_in_its_own_table_and_earlier_scores_stay(launch, home):
    high, low = [5_000_000, 4_000_000, 3_000_000], [7, 6, 5, 4, 3, 2, 1]
    tables = {
        "easy": {"difficulty": "easy", "scoring": SCORING},
        "hard": {"difficulty": "hard", "scoring": SCORING},
        "earlier": {"difficulty": "easy"},
    }
    details = {"initials": "OLD", "heats": 1, "seed": 1, "date": "2026-01-01"}
    scores = [
        {"run": f"{name}{points}", "points": points, **details, **tables[name]}
        for points in high + low
        for name in tables
    ]
    home.mkdir()
    (home / "records.json").write_text(json.dumps({"format": 3, "scores": scores}))

    game = launch()
    game.choose("Arcade")
    game.win()
    earned = game.screen.director.run.score
    game = launch()

    points = {name: [score.points for score in game.app.profile.records.table(name)] for name in tables}
    assert points == {"easy": [*high, earned, *low[:-1]], "hard": high + low, "earlier": high + low}
    game.choose("Scores and seeds")
    game.tap("right", "right", "return")
    game.choose("Start a new run")
    assert game.screen.director.run.difficulty == "hard", "a row is played at its own difficulty"
