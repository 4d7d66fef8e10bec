"""The same work on a store of notes, for wb-mcp and for the peer."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

import corpus
from corpus import Corpus, Note
from process import Program, Server, Timing

START, READ, RARE, WRITE, LIST = (
    "Process start to `tools/list` answered",
    "Read one record",
    "Search for a rare two-character word",
    "One write (ours durable)",
    "First page of `note list`",
)
SEARCHES = {
    "Search for a common word": corpus.COMMON_WORD,
    "Search for a single character": corpus.COMMON_CHARACTER,
    "Search for an English fragment": corpus.ENGLISH_FRAGMENT,
    "Search for a phrase with punctuation": corpus.PUNCTUATED_PHRASE,
}


@dataclass
class Figures:
    timings: dict[str, Timing] = field(default_factory=dict)
    started_megabytes: float = 0
    peak_megabytes: float = 0
    tool_list_bytes: int = 0


Step = Callable[[Server], float]


def _measure(program: Program, starts: int, calls: int, steps: dict[str, Step]) -> Figures:
    figures, start_times = Figures(), []
    for _ in range(starts):
        with Server(program) as server:
            start_times.append(server.start_milliseconds)
    figures.timings[START] = Timing(start_times)
    with Server(program) as server:
        figures.started_megabytes = server.megabytes("VmRSS")
        figures.tool_list_bytes = server.tool_list_bytes
        for name, step in steps.items():
            figures.timings[name] = Timing([step(server) for _ in range(calls)])
        figures.peak_megabytes = server.megabytes("VmHWM")
    return figures


def our_steps(text: Corpus, notes: list[Note]) -> dict[str, Step]:
    pick = random.Random(1).choice

    def read(server: Server) -> float:
        note = pick(notes)
        return server.call("wb_query", {"command": f"note show {note.id}"}, note.text)

    def search(phrase: Callable[[], str], expected: str) -> Step:
        return lambda server: server.call("wb_query", {"args": ["search", phrase()]}, expected)

    def always(phrase: str) -> Step:
        return search(lambda: phrase, '"snippet"')

    def write(server: Server) -> float:
        return server.call("wb_note_add", {"content": text.sentence(), "confirm": True}, '"op_id"')

    return {
        READ: read,
        RARE: search(lambda: pick(text.rare_words), f'"count":{corpus.NOTES_PER_RARE_WORD},'),
        WRITE: write,
        LIST: lambda server: server.call("wb_query", {"command": "note list"}, '"total"'),
    } | {name: always(phrase) for name, phrase in SEARCHES.items()}


def measure_ours(program: Program, text: Corpus, notes: list[Note]) -> Figures:
    return _measure(program, 200, 1000, our_steps(text, notes))


def measure_peer(program: Program, text: Corpus, notes: list[Note]) -> Figures:
    chance = random.Random(1)

    def read(server: Server) -> float:
        note = chance.choice(notes)
        return server.call("open_nodes", {"names": [note.id]}, note.text)

    def search(server: Server) -> float:
        word = chance.choice(text.rare_words)
        return server.call("search_nodes", {"query": word}, word)

    def write(server: Server) -> float:
        note = Note(f"new-{chance.random()}", text.sentence())
        return server.call("create_entities", {"entities": [corpus.entity(note)]}, note.id)

    return _measure(program, 30, 30, {READ: read, RARE: search, WRITE: write})


def growth(program: Program, text: Corpus, notes: list[Note], calls: int) -> list[float]:
    """Megabytes in use after each tenth of `calls`, which go round every kind of call."""
    steps, sizes = list(our_steps(text, notes).values()), []
    with Server(program) as server:
        for number in range(1, calls + 1):
            steps[number % len(steps)](server)
            if number % (calls // 10) == 0:
                sizes.append(server.megabytes("VmRSS"))
    return sizes
