"""Whether purplers' fear evolves differently with Harrys than without, by more than drift explains.

Each run is one observation. Spin mutates too and does nothing, so it shows what drift alone gives.
Run: python -m benchmarks.ecology_selection
"""

from scipy import stats

from coverdisk.games.ecology import experiments
from coverdisk.games.ecology.content.shelf import SCENARIOS

SEEDS = range(2000, 2030)

if __name__ == "__main__":
    for name, ticks in (("balanced", 15_000), ("fear", 5000)):
        species = SCENARIOS.load(name).species
        runs = experiments.sweep(name, {"harry.start": [species["harry"].start, 0]}, SEEDS, ticks)
        print(
            f"{name}: {len(SEEDS)} seeds, {ticks:,} ticks; purplers died out in "
            f"{sum(runs['purpler_population'] == 0)}"
        )
        for trait in ("fear", "spin"):
            hunted, safe = runs[f"purpler_{trait}_mean"].reshape(2, -1)
            print(
                f"  {trait} from {getattr(species['purpler'], trait):g}: "
                f"{hunted.mean():.1f} ± {hunted.std(ddof=1):.1f} with Harrys, "
                f"{safe.mean():.1f} ± {safe.std(ddof=1):.1f} without; "
                f"Welch's p = {stats.ttest_ind(hunted, safe, equal_var=False).pvalue:.2g}"
            )
