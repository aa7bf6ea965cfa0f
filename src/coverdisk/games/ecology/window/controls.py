"""What the keys and the pad do in the laboratory. Whatever has no pad button is in its menu."""

from dataclasses import replace
from typing import Final

from coverdisk.shell.controls import DIRECTIONS, Control

CLASSIC_KEYS: Final = {"f": "fountain", "r": "red", "b": "blue", "p": "purpler", "h": "Harry"}

CONTROLS: Final = (
    *(
        Control(f"place_{key}", f"Place a {name}", (f"letter_{key}",), "Place one")
        for key, name in CLASSIC_KEYS.items()
    ),
    Control("kill", "Kill everything", ("letter_k",), "Kill all, undo"),
    Control("undo", "Undo a kill or a new world", ("letter_u",), "Kill all, undo"),
    Control("pause", "Pause", ("space", "pad_x"), "Pause, step, run to"),
    Control("step", "One tick", ("period", "pad_up"), "Pause, step, run to"),
    Control("run_to", "Run to a step", ("end",), "Pause, step, run to"),
    Control("slower", "Slower", ("minus", "pad_left"), "Slower, faster"),
    Control("faster", "Faster", ("equals", "pad_right"), "Slower, faster"),
    *(
        replace(way, buttons=tuple(b for b in way.buttons if not b.startswith("pad_")), group="Pan, or drag")
        for way in DIRECTIONS
    ),
    Control("zoom_out", "Zoom out", ("pagedown", "pad_lefttrigger"), "Zoom, or wheel; fit"),
    Control("zoom_in", "Zoom in", ("pageup", "pad_righttrigger"), "Zoom, or wheel; fit"),
    Control("fit", "Show the whole field", ("home", "pad_leftstick"), "Zoom, or wheel; fit"),
    Control("last_tool", "Previous tool", ("leftbracket", "pad_leftshoulder"), "Pick a tool, use it"),
    Control("next_tool", "Next tool", ("rightbracket", "pad_rightshoulder"), "Pick a tool, use it"),
    Control("use", "Use the tool at the cross", ("return", "pad_a"), "Pick a tool, use it"),
    Control("follow", "Follow the chosen creature", ("letter_l", "pad_down"), "Follow it, remove it"),
    Control("remove", "Remove the chosen creature", ("delete", "backspace"), "Follow it, remove it"),
    Control("plots", "More or fewer plots", ("letter_g", "pad_y"), "Plots, trait, edit"),
    Control("trait", "Plot the next trait", ("letter_t", "pad_rightstick"), "Plots, trait, edit"),
    Control("edit", "Edit the world", ("letter_e",), "Plots, trait, edit"),
    Control("focus", "Steer the plots, the lesson or the field", ("tab", "pad_back"), "Read the plots"),
    Control("classic", "The empty classic world", ("letter_c",), "Empty classic world"),
)
