"""What a terminal shows, with pyte as the terminal."""

import os

import pyte
import pytest

pty = pytest.importorskip("pty")
COLUMNS = 80


def show_more(terminal, stream):
    """Whether the program still has the terminal open."""
    try:
        written = os.read(terminal, 4096)
    except OSError:
        return False
    stream.feed(written)
    return bool(written)


@pytest.mark.parametrize(
    ("command", "activity", "last_words"),
    [
        ("solve connect4:9x7", "solving", "stopped early"),
        ("perft chess 12", "counting", "Stopped before"),
    ],
)
def test_ctrl_c_leaves_no_progress_line(command, activity, last_words):
    screen = pyte.Screen(COLUMNS, 40)
    stream = pyte.ByteStream(screen)
    child, terminal = pty.fork()
    if child == 0:
        line = f'stty cols {COLUMNS} rows 40 echoctl; exec "$SECATEUR" {command} --threads 1'
        os.execvpe("sh", ["sh", "-c", line], os.environ | {"TERM": "xterm"})

    while activity not in "".join(screen.display):
        assert show_more(terminal, stream), screen.display
    os.write(terminal, b"\x03")
    while show_more(terminal, stream):
        pass
    os.close(terminal)

    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 130
    shown = "\n".join(screen.display)
    assert last_words in shown
    assert activity not in shown, shown
