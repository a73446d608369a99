"""A game as a file holds it."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, cast

from plywise._errors import InputError
from plywise._game import Game, Side

#: A name that occurs several times has a list.
Tags = dict[str, str | list[str]]


@dataclass
class RecordedMove:
    move: str
    comment: str = ""
    time_ms: int | None = None
    #: An engine's, for the side that made the move.
    score: int | None = None
    tags: Tags = field(default_factory=dict)
    #: Lines that could be played in its place.
    variations: list[list[RecordedMove]] = field(default_factory=list)


@dataclass
class Record:
    """It may be changed freely. Its moves are checked when it is written or analysed."""

    game: str
    moves: list[RecordedMove] = field(default_factory=list, repr=False)
    position: str | None = None
    to_move: Side | None = None
    tags: Tags = field(default_factory=dict)
    comment: str = field(default="", repr=False)

    @classmethod
    def of(cls, game: Game) -> Record:
        """The moves that led to a game's position."""
        if game.rules is not None:
            raise InputError(f"records are of the built-in games, not of {game.name}")
        name, position, to_move, moves = game._recipe()
        record = cls(name, [RecordedMove(move) for move in moves])
        if record.replay(0) != Game(name, position, to_move=to_move):
            record.position, record.to_move = position, cast(Side, to_move)
        return record

    def replay(self, plies: int | None = None) -> Game:
        """The game after this many moves of the main line, or at its end."""
        moves = [each.move for each in self.moves[:plies]]
        return Game(self.game, self.position, to_move=self.to_move, moves=moves)

    def _repr_html_(self) -> str:
        return self.replay().svg()


def _line_in(line: dict[str, Any]) -> list[RecordedMove]:
    moves = []
    for move, detail in zip(
        line["moves"], line.get("details") or [{}] * len(line["moves"]), strict=True
    ):
        variations = [_line_in(each) for each in detail.get("variations", ())]
        moves.append(RecordedMove(move, **{**detail, "variations": variations}))
    return moves


def record_in(text: str) -> Record:
    values = json.loads(text)
    heading = {
        name: values[name] for name in ("position", "to_move", "tags", "comment") if name in values
    }
    return Record(values["game"], _line_in(values), **heading)


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _line_json(line: list[RecordedMove]) -> dict[str, Any]:
    details = [
        _given({**vars(each), "variations": [_line_json(other) for other in each.variations]})
        for each in line
    ]
    return {"moves": [each.move for each in line], "details": details}


def record_json(record: Record) -> str:
    return json.dumps({**_given(vars(record)), **_line_json(record.moves)})
