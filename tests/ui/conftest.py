import pytest

from tests.ui.driver import Driver


@pytest.fixture
def launch():
    """Start the game, after closing the copy that was started before."""
    running = []

    def start(*arguments):
        if running:
            running.pop().close()
        running.append(Driver(*arguments))
        return running[-1]

    yield start
    for driver in running:
        driver.close()


@pytest.fixture
def game(launch):
    return launch()
