"""A fit's frequency response, as a figure."""

from matplotlib.figure import Figure

from coverdisk.games.sneesnoo.study.response import TRACKING_LIMIT, Response

_STYLES = (
    {"marker": "o", "color": "#009e73"},
    {"ls": ":", "marker": "s", "color": "#0072b2"},
    {"ls": "--", "color": "#d55e00"},
)


def figure_of(responses: dict[str, Response]) -> Figure:
    figure = Figure(figsize=(7, 6.5), layout="constrained")
    gain, phase = figure.subplots(2, sharex=True)
    for (label, response), style in zip(responses.items(), _STYLES, strict=True):
        gain.plot(response.frequencies, response.gains, label=label, **style)
        phase.plot(response.frequencies, response.phases, **style)
    for axes in (gain, phase):
        axes.axvline(TRACKING_LIMIT, color="0.8", zorder=0)
    gain.set(title="From the snake's head to the bag", ylabel="gain", ylim=(0, None))
    gain.legend(frameon=False)
    phase.set(
        xscale="log",
        ylabel="phase (degrees)",
        xlabel=f"cycles a second; the manual's limit is {TRACKING_LIMIT}",
    )
    phase.set_xticks(marks := [0.2, 0.3, 0.4, 0.6, 0.8, 1], map(str, marks))
    phase.minorticks_off()
    return figure
