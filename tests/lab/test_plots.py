import matplotlib as mpl
import pytest
from PIL import Image

from game import simulate
from game.lab.simulate.heat_map_counts import count_visits
from game.lab.simulate.plots import draw_plot
from game.maze.generate.recipes import Recipe
from game.user_code.python_walker import PythonWalker
from tests.maze.drawn import drawn


@pytest.mark.parametrize("options", ["--walls 0.3,0,1 --walker right-hand,shortest", "--walls 1 --size 3x40"])
def test_plot_writes_a_picture(mazerace, tmp_path, options):
    assert mazerace("simulate", "-n", 50, "--plot", tmp_path / "plot.PNG", *options.split()).status == 0
    with Image.open(tmp_path / "plot.PNG") as picture:
        assert len(picture.getcolors(2**24)) > 100


def test_visits_are_means_over_the_mazes_of_one_size():
    visits = count_visits([drawn("S.#E"), drawn("S.E"), drawn("S..E")], ["right-hand"], 0)
    assert (visits.mazes, visits.means.tolist()) == (2, [[[1.5, 1, 0.5, 0.5]]])


def test_a_users_name_stays_text():
    walker = PythonWalker("_a $\\broken{$ 迷\x1b", lambda _senses: "stop")
    summaries = simulate(5, walkers=walker)
    with mpl.rc_context({"svg.fonttype": "none"}):
        picture = draw_plot("title", summaries, summaries, count_visits([Recipe().maze(0)], [walker], 0), ".svg", "")
    assert picture.decode().count("_a $\\broken{$ 迷\\x1b</text>") == 3
