"""Measures wb-mcp beside the official memory server, and prints docs/performance.md's tables.

Needs Linux, cargo, npm and ripgrep, about 4 GB of disk, and a quiet machine.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import corpus
import files
import stores
from corpus import Corpus
from process import Program, run, workbench
from stores import LIST, RARE, READ, START, WRITE, Figures

PEER, PEER_VERSION = "@modelcontextprotocol/server-memory", "2026.8.31"
ROOT = Path(__file__).resolve().parents[2]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def verdict(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else '**missed**'}"


def need(program: str) -> str:
    if not (path := shutil.which(program)):
        raise SystemExit(f"the benchmark needs {program} on PATH")
    return path


def install_peer(folder: Path) -> Program:
    install = [
        need("npm"),
        "install",
        "--silent",
        "--prefix",
        str(folder),
        f"{PEER}@{PEER_VERSION}",
    ]
    subprocess.run(install, check=True)
    script = folder / "node_modules" / PEER / "dist/index.js"
    return Program([need("node"), str(script)], {"MEMORY_FILE_PATH": str(folder / "memory.jsonl")})


def report_beside_peer(count: int, ours: Figures, peer: Figures) -> None:
    def compare(name: str, own: float, other: float, shown: tuple[object, ...], least: int) -> None:
        row(name, *shown, f"{other / own:.0f}×", verdict(f"{least}×", other / own >= least))

    heading(f"With {count:,} notes", "wb-mcp", "Peer", "Ratio", "Target")
    for name, least in [(START, 30), (READ, 300), (RARE, 200), (WRITE, 200)]:
        own, other = ours.timings[name], peer.timings[name]
        compare(name, own.median, other.median, (own, other), least)
    for name, sizes, least in [
        ("Memory after start", (ours.started_megabytes, peer.started_megabytes), 5),
        ("Peak memory", (ours.peak_megabytes, peer.peak_megabytes), 10),
    ]:
        compare(name, *sizes, tuple(f"{size:.1f} MB" for size in sizes), least)


def report_scale(count: int, small: Figures, large: Figures) -> None:
    heading("wb-mcp", f"{count:,} notes", f"{10 * count:,} notes", "Slowdown", "Target")
    for name, timing in small.timings.items():
        factor = large.timings[name].median / timing.median
        is_promised = name in (START, READ, LIST, RARE, WRITE)
        target = verdict("under 3×", factor < 3) if is_promised else ""
        row(name, timing, large.timings[name], f"{factor:.1f}×", target)


def load(ours: Program, folder: Path, notes: list[corpus.Note]) -> tuple[float, float]:
    export = folder / "notes.jsonl"
    corpus.write_export(export, notes)
    os.sync()
    return run(ours, "import", str(export), "--yes")


def benchmark(binary: Path, folder: Path, count: int) -> None:
    ripgrep, peer, text = need("rg"), install_peer(folder / "peer"), Corpus()
    ours, notes = workbench(binary, folder / "small"), list(text.notes(count))
    corpus.write_peer_store(Path(peer.env["MEMORY_FILE_PATH"]), notes)
    seconds, import_peak = load(ours, folder, notes)
    small = stores.measure_ours(ours, text, notes)
    report_beside_peer(count, small, stores.measure_peer(peer, text, notes))

    larger, more_notes = workbench(binary, folder / "large"), list(text.notes(10 * count))
    load(larger, folder, more_notes)
    report_scale(count, small, stores.measure_ours(larger, text, more_notes))

    heading("Also", "Measured", "Target")
    fits = verdict("under 20 s and 100 MB", seconds < 20 and import_peak < 100)
    row(f"Import {count:,} notes", f"{seconds:.1f} s, {import_peak:.0f} MB", fits)
    corpus.write_vault(folder / "vault", text, count // 10)
    os.sync()
    for kind, word in [("Chinese", text.rare_words[0]), ("English", corpus.ENGLISH_FRAGMENT)]:
        own, other = files.vault_search(ours, ripgrep, folder / "vault", word)
        fits = verdict("3× ripgrep", own.median <= 3 * other.median)
        row(f"Search {count // 10:,} vault files, {kind}", f"{own}; ripgrep {other}", fits)
    peak = files.upload_megabytes(ours, folder / "large.png")
    row("Upload 100 MiB", f"{peak:.1f} MB at the peak", verdict("under 40 MB", peak < 40))
    size = small.tool_list_bytes
    row("`tools/list`", f"{size:,} bytes", verdict("24,000 bytes", size <= 24_000))
    first, *_, last = stores.growth(ours, text, notes, count)
    grown = f"{first:.1f} MB after {count // 10:,}, {last:.1f} MB at the end"
    row(f"{count:,} calls in a row", grown, verdict("within 1 MB", last - first < 1))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 scripts/benchmark", description=__doc__)
    parser.add_argument("--notes", type=int, default=100_000, help="the targets assume 100,000")
    parser.add_argument("--binary", type=Path, help="measure this instead of a new release build")
    options = parser.parse_args()
    if not options.binary:
        subprocess.run([need("cargo"), "build", "--release", "--locked"], cwd=ROOT, check=True)
    binary = options.binary or ROOT / "target/release/wb-mcp"
    # Not the system's temporary folder, which may be in memory and make a durable write free.
    (ROOT / "target").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=ROOT / "target") as folder:
        benchmark(binary.resolve(), Path(folder), options.notes)


if __name__ == "__main__":
    main()
