import pytest

import plywise
from plywise import Game, InputError, Record, RecordedMove

PGN = '[Red "甲"]\n{开局}\n1. 炮二平五 {[%ms 7]当头炮} 马８进７ (1... 炮８平５) 1-0\n'
BAD = '[Red "乙"]\n1. 炮二平五 马８进８ *\n'


def test_a_record_has_all_that_the_file_has():
    reply = RecordedMove("h9g7", variations=[[RecordedMove("h7e7")]])
    moves = [RecordedMove("h2e2", "当头炮", time_ms=7), reply]
    expected = Record("xiangqi", moves, tags={"first": "甲", "result": "first"}, comment="开局")
    assert plywise.read_records(PGN.encode("gbk")) == [expected]
    assert expected.replay(1) == Game("xiangqi", moves="C2=5")
    assert expected.replay(1).spell("h9g7", "wxf") == "H8+7"


@pytest.mark.parametrize("name", ["a.pgn", "a.json"])
def test_what_is_written_is_read_back(tmp_path, name):
    records = plywise.read_records(PGN.encode() * 2)
    records[1].moves[1].score = 0
    plywise.write_records(tmp_path / name, iter(records))
    assert plywise.read_records(tmp_path / name) == records
    assert plywise.read_records(str(tmp_path / name), index=2) == records[1:]
    assert (tmp_path / name).read_text("utf-8") == plywise.format_records(records, name[2:])


def test_a_game_is_written_with_its_set_up():
    for game in (Game("renju", moves="h8 i9"), Game("xiangqi", "3k5/9/9/9/9/9/9/9/R8/4K4 b")):
        (record,) = plywise.read_records(plywise.format_records(game, "json").encode())
        assert (record, record.replay()) == (Record.of(game), game)


def test_a_bad_game_raises_or_is_reported():
    content, errors = (PGN + BAD + PGN).encode(), {}
    with pytest.raises(InputError, match=r"game 2: move 1 by Black .*马８进８"):
        plywise.read_records(content)
    assert len(plywise.read_records(content, on_error=errors.__setitem__)) == 2
    assert list(errors) == [2] and isinstance(errors[2], InputError)
    with pytest.raises(ZeroDivisionError):
        plywise.scan_records(content, lambda record: 1 / 0)


def test_a_failure_leaves_the_old_file_and_a_loss_is_logged(tmp_path, caplog):
    path = tmp_path / "a.txt"
    plywise.write_records(path, Record("gomoku", [RecordedMove("h8", "the centre")]))
    assert caplog.messages == ["the format cannot hold comments"]
    with pytest.raises(InputError, match="already taken"):
        plywise.write_records(path, Record("gomoku", [RecordedMove("a1")] * 2))
    assert path.read_text() == "h8\n"


def test_analysis_marks_a_mistake_with_a_better_line():
    analysis = plywise.analyse(Game("gomoku", moves="h8 g8 i8 h9 j8 g9 k8 a1 l8"), depth=5)
    assert (analysis.moves[7].mistake, analysis.moves[7].best) == (True, "l8")
    annotated = analysis.annotated.moves[7]
    assert (annotated.score, annotated.variations[0][0].move) == (analysis.moves[7].score, "l8")


def test_analysis_sums_up_each_player_and_shows_the_win_that_was_missed():
    analysis = plywise.analyse(Game("gomoku", moves="h8 a1 i8 a3 j8 a5 o15 g8"), nodes=2000)
    missed = analysis.moves[6]
    assert (missed.side, missed.judgement, analysis.first.missed_wins) == ("first", "missed_win", 1)
    assert missed.attack == plywise.Attack("first", False, missed.better)
    assert analysis.first.turning_point == 7
    # Black is still far ahead after that, so only White has lost any of its chances.
    assert 0 < analysis.second.accuracy < analysis.first.accuracy <= 100
    closer = plywise.analyse(Game("gomoku", moves="h8 h9 i8 i9 j8 a5 o15 g8"), nodes=2000)
    assert closer.first.missed_wins == 1
    assert 0 < closer.first.accuracy < 100


def test_what_is_left_out_is_logged(caplog):
    [record] = plywise.read_records(b"(;GM[4];B[hh];W[hh])\nA footer", keep_legal=True)
    assert len(record.moves) == 1
    assert "kept up to there" in caplog.text and "A footer" in caplog.text
