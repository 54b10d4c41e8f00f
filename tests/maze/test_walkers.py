import pytest
from hypothesis import given, settings

from game.errors import InputError
from game.maze.breadth_first import shortest_path
from game.maze.generate.recipes import Recipe
from game.maze.grid import COMPASS, Maze
from game.maze.walkers.kinds import WALKERS
from game.maze.walkers.walking import trace, walk
from tests.maze.drawn import any_mazes, beside, classic_recipes, drawn, is_open, positions, seeds

MOATED = "####### S.....# #.....# #..E..# #.....# #.....# #######"


@pytest.mark.parametrize(
    ("text", "verdict", "route", "turn_sum"),
    [
        ("#### S..E ####", "escaped", "EEE", 0),
        ("#### S#.E ####", "dead", "", -2),
        ("##### S..#E #####", "dead", "EEWW", -2),
        ("### #S# ### #E#", "dead", "", -4),
        ("#### S.E# #..# ####", "escaped", "ESEN", -1),
        ("#### SE.# #..# ####", "escaped", "E", 0),  # Halfway through a corner, before the turn.
        ("### S.# ..# E.# ###", "escaped", "SS", 1),  # A wide entrance.
        ("#S# #.# #E#", "escaped", "SS", 1),
        ("### E.S ###", "escaped", "WW", 2),
        ("#E# #.# #S#", "escaped", "NN", 3),
        ("###E# #...# #.S.# #...# #####", "escaped", "ENN", 3),  # It seeks a wall first.
        ("##### #...# #.SE# #...# #####", "escaped", "E", 0),
        (MOATED, "trapped", "ESSSSEEEENNNNWWWWW", -2),
        ("####### #.....# #.S...# #.#...E #.....# #.....# #######", "trapped", "ESSWWNNE", 4),
    ],
)
def test_the_right_hand_walker(text, verdict, route, turn_sum):
    walked = walk(drawn(text))
    assert (walked.verdict, "".join(COMPASS[step] for step in walked.route), walked.turn_sum) == (
        verdict,
        route,
        turn_sum,
    )


@settings(max_examples=300)
@given(classic_recipes, seeds)
def test_on_classic_mazes_a_walker_escapes_exactly_when_a_path_exists(recipe, seed):
    maze = recipe.maze(seed, 0)
    verdict = "dead" if shortest_path(maze) is None else "escaped"
    assert {walk(maze, walker).verdict for walker in WALKERS if not WALKERS[walker].may_give_up} == {verdict}


def test_about_a_third_of_classic_mazes_have_a_way_out():
    escaped = sum(walk(Recipe().maze(2, index)).verdict == "escaped" for index in range(10_000))
    assert escaped / 10_000 == pytest.approx(0.327, abs=0.015)


@pytest.mark.parametrize("walker", WALKERS)
@given(any_mazes(), seeds)
def test_a_route_is_legal_and_its_verdict_true(walker, maze, seed):
    walked, path = walk(maze, walker, seed), shortest_path(maze)
    visited = positions(maze, walked.route)
    assert all(is_open(maze, position) for position in visited)
    assert not set(visited[:-1]) & set(maze.exits)
    if visited[-1] in maze.exits:
        assert walked.verdict == "escaped"
        assert walked.turn_sum % 4 == walked.route[-1]
    elif not WALKERS[walker].may_give_up or not walked.steps:
        assert walked.verdict == ("trapped" if path else "dead")
        assert not (path and walker in ("tremaux", "shortest"))
    else:
        assert walked.verdict == "gave-up"


@pytest.mark.parametrize("walker", WALKERS)
@given(any_mazes())
def test_the_trace_tells_the_same_walk(walker, maze):
    walked, decisions = walk(maze, walker), trace(maze, walker)
    visited = positions(maze, walked.route)
    assert list(decisions)[::7] == decisions[::7]
    for decision in decisions:
        assert (decision.position, decision.heading) == (visited[decision.steps], decision.turn_sum % 4)
    assert (decisions[-1].steps if decisions else 0) >= walked.steps - 2


@given(any_mazes())
def test_each_decision_follows_from_the_two_tiles_sensed(maze):
    for decision in trace(maze):
        if decision.name != "seek":
            ahead, right = beside(decision.position, decision.heading), decision.heading + 1
            assert not is_open(maze, beside(decision.position, right))
            assert decision.sensed == (ahead, beside(ahead, right))
            ahead_open, diagonal_open = (is_open(maze, tile) for tile in decision.sensed)
            assert decision.name == ("left" if not ahead_open else "corner" if diagonal_open else "forward")


@given(classic_recipes, seeds)
def test_the_left_hand_is_the_right_hand_in_a_mirror(recipe, seed):
    maze = recipe.maze(seed, 0)
    right, left = walk(maze), walk(Maze(maze.tiles[::-1], (maze.rows - 1 - maze.start[0], 0)), "left-hand")
    assert (left.route, left.turn_sum) == (bytes(-step % 4 for step in right.route), -right.turn_sum)


def test_pledge_lets_go_of_an_island():
    maze = drawn("####### #.....# #.S#..# #.....# #.....E #######")
    assert (walk(maze).verdict, walk(maze, "pledge").verdict) == ("trapped", "escaped")


def test_the_random_walker_repeats_for_a_seed_and_differs_between_seeds():
    routes = [walk(drawn(MOATED), "random", seed).route for seed in (1, 1, 2, 3, 4)]
    assert routes[0] == routes[1]
    assert len(set(routes)) > 2


def test_an_unknown_walker_is_refused():
    with pytest.raises(InputError, match="Choose from right-hand"):
        walk(drawn(MOATED), "sideways")
