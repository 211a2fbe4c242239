"""html-video beside its peers, in alternating runs. See docs/performance.md."""

import argparse
import statistics

import measure
import peer
from cases import GROUPS, HTML_VIDEO, WORK, prepare

RENDER = [HTML_VIDEO, "render", "--no-cache", "--output"]


def commands_for(name, case, files):
    """By who renders: the command and its environment."""
    hyperframes, environment = peer.install(WORK / "peer")
    if case.scene == "revideo":
        folder = WORK / "revideo"
        command, environment = peer.install_revideo(folder, environment)
        theirs = [*command, files["peer"]]
    else:
        folder = prepare(case.scene)
        theirs = [*hyperframes, folder, "-o", files["peer"], *case.peers]
    commands = {
        "peer": (theirs, environment),
        "ours": ([*RENDER, files["ours"], folder, *case.ours], None),
    }
    if name in GROUPS["main"]:
        plain = prepare(case.scene, plain=True)
        commands["plain"] = [*RENDER, files["plain"], plain, "--duration", "10"], None
        commands["screenshot"] = (
            [*RENDER, files["screenshot"], folder, "--capture", "screenshot"],
            None,
        )
    return commands


def run_case(name, case, runs):
    roles = ("peer", "ours", "plain", "screenshot", "exact")
    files = {role: WORK / f"{name}-{role}{case.suffix}" for role in roles}
    commands = commands_for(name, case, files)
    first = {role: measure.seconds_and_megabytes(*how) for role, how in commands.items()}
    rounds = [{role: seconds for role, (seconds, _) in first.items()}] + [
        {role: measure.seconds(*how) for role, how in commands.items()}
        for _ in range(min(runs, case.most_runs) - 1)
    ]
    times = {role: statistics.median(each[role] for each in rounds) for role in commands}
    figures = {
        "Peer, s": times["peer"],
        "Ours, s": times["ours"],
        "Times as fast": times["peer"] / times["ours"],
        "Peer, peak MB": first["peer"][1],
        "Ours, peak MB": first["ours"][1],
        "Peer, file MB": files["peer"].stat().st_size / 1e6,
        "Ours, file MB": files["ours"].stat().st_size / 1e6,
    }
    if name in GROUPS["main"]:
        measure.seconds([*RENDER, files["exact"], prepare(case.scene), "--quality", "lossless"])
        figures |= {
            "Luma PSNR, dB": measure.luma_psnr(files["ours"], files["exact"]),
            "Times as fast, plain page": times["peer"] / times["plain"],
            "Times as fast, screenshots": times["peer"] / times["screenshot"],
            "Screenshots, peak MB": first["screenshot"][1],
            "Screenshots, PSNR": measure.luma_psnr(files["screenshot"], files["exact"]),
        }
    return figures


def print_table(results):
    print(f"| | {' | '.join(results)} | Geometric mean |\n|---|{'---|' * (len(results) + 1)}")
    for row in next(iter(results.values())):
        values = [figures[row] for figures in results.values()]
        cells = [f"{value:.{0 if 'peak' in row else 2}f}" for value in values]
        mean = f"{statistics.geometric_mean(values):.2f}" if "as fast" in row else ""
        print(f"| {row} | {' | '.join(cells)} | {mean} |")
    print(flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"cases, or groups: {', '.join(GROUPS)}")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    for group, cases in GROUPS.items():
        wanted = [name for name in cases if not options.names or {name, group} & set(options.names)]
        if wanted:
            print_table({name: run_case(name, cases[name], options.runs) for name in wanted})


if __name__ == "__main__":
    main()
