"""Results that others have computed, each computed again."""

import csv
from fractions import Fraction

import pytest
from program import DATA, ask, needs_data


def rows(name, separator="\t"):
    with (DATA / "kinarow" / name).open(newline="") as file:
        found = list(csv.DictReader(file, delimiter=separator))
    assert found
    return found


@needs_data
def test_expectations():
    for row in rows("expectations.tsv"):
        game = "mnk:" + row["game"]
        answer = ask("expect", "--game", game, "--agent", row["seat"], "--rewards", row["rewards"])
        assert Fraction(answer["value"]) == Fraction(row["value"]), row


@needs_data
def test_counts():
    keys = {"A317575": "canonical", "A317573": "first_wins", "A317574": "second_wins"}
    for row in rows("counts.tsv"):
        terms = row["terms"].split(",")
        if row["board"] == "nxn":
            found = [ask("count", "--game", f"mnk:{n},{n},{n}")["games"] for n in range(1, 6)]
        else:
            n = row["board"][0]
            answer = ask(
                "count", "--game", f"mnk:{n},{n},{n}", "--solved", "--depth", len(terms) - 1
            )
            found = [tally[keys[row["sequence"]]] for tally in answer["by_stones"]]
        assert found == terms, row


@needs_data
def test_final_boards():
    for row in rows("endgames.csv", ","):
        *cells, x_won = row.values()
        outcome = ask("show", "--position", ",".join(cells))["outcome"]
        assert (outcome["winner"] == "first") == (x_won == "true"), row


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "result"), [("6,4,4", "draw"), ("7,4,4", "draw"), ("8,4,4", "draw"), ("6,5,4", "win")]
)
def test_large_boards(game, result):
    assert ask("solve", "--game", f"mnk:{game}")["result"] == result


@pytest.mark.slow
@pytest.mark.parametrize("agent", ["x", "o"])
def test_five_by_four_fits_the_default_memory_and_equals_its_transpose(agent):
    wide, tall = (ask("expect", "--game", g, "--agent", agent) for g in ("mnk:5,4,4", "mnk:4,5,4"))
    assert [wide[key] for key in ("win", "draw", "loss")] == [
        tall[key] for key in ("win", "draw", "loss")
    ]
