import json


def test_a_new_score_takes_its_rank_and_pushes_out_the_lowest(launch, home):
    high, low = [5_000_000, 4_000_000, 3_000_000], [7, 6, 5, 4, 3, 2, 1]
    details = {"initials": "OLD", "heats": 1, "difficulty": "normal", "seed": 1, "date": "2026-01-01"}
    scores = [{"run": str(points), "points": points, **details} for points in high + low]
    records = home / "records.json"
    home.mkdir()
    records.write_text(json.dumps({"format": 1, "scores": scores}))

    game = launch()
    game.tap("return")
    game.win()
    earned = game.screen.run.score
    launch()

    assert [score["points"] for score in json.loads(records.read_text())["scores"]] == [*high, earned, *low[:-1]]
