# PyInstaller's recipe for all three systems. `python -m downloads.build` runs it.
import re
import sys
from importlib.metadata import packages_distributions, version

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from downloads import licences
from downloads.build import DOCUMENTS, WORK

fonts = ["**/SourceSansPro-Regular.ttf", "**/SourceSansPro-Semibold.ttf"]
# Libraries import whatever they find installed, such as test tools.
ours = licences.requirements("coverdisk")
strangers = [
    module
    for module, packages in packages_distributions().items()
    if module.isidentifier() and not ours.keys() & packages and module not in sys.stdlib_module_names
]
unused = ["PIL._avif", "readline", "scipy.integrate", "scipy.interpolate", "scipy.stats", "tkinter"]
analysis = Analysis(
    ["entry.py"],
    hiddenimports=[
        *collect_submodules("coverdisk"),
        *collect_submodules("zeroconf"),
        *(f"matplotlib.backends.backend_{kind}" for kind in ("agg", "svg", "pdf")),
    ],
    datas=[
        *collect_data_files("coverdisk"),
        *collect_data_files("font_fredoka_one"),
        *collect_data_files("font_source_sans_pro", includes=fonts),
        *(each for name in ("coverdisk", "numba", "llvmlite", "numpy") for each in copy_metadata(name)),
        (str(WORK / "compiled"), "coverdisk/compiled"),
    ],
    excludes=[*strangers, *unused],
    noarchive=sys.platform == "linux",  # xz packs loose modules into half the room
    hooksconfig={"matplotlib": {"backends": ["Agg"]}},
)
# An installer's records would name the machine that built the download. Our plots use one of Matplotlib's typefaces.
left_out = re.compile(r"direct_url.json$|RECORD$|mpl-data.(images|sample_data|fonts.ttf.(cm|STIX|DejaVuS(erif|ansMono)))")
analysis.datas = [each for each in analysis.datas if not left_out.search(each[0])]
# Windows 10 and later have their own C runtime.
analysis.binaries = [each for each in analysis.binaries if not each[0].lower().startswith(("api-ms-", "ucrtbase"))]
licences.gather(WORK / "licences", [source for _, source, _ in analysis.binaries])
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        append_pkg=sys.platform != "win32",  # there, the two programs share Coverdisk.pkg
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else str(WORK / "icon.png"),
        contents_directory="coverdisk-files",
    )


if sys.platform == "win32":
    programs = [program("Coverdisk", console=False), program("console", console=True)]
else:
    programs = [program("coverdisk", console=sys.platform == "linux")]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="Coverdisk")

if sys.platform == "darwin":
    kinds = [
        {"CFBundleTypeName": title, "CFBundleTypeExtensions": [suffix], "CFBundleTypeRole": "Viewer"}
        for suffix, title in DOCUMENTS.items()
    ]
    BUNDLE(
        folder,
        name="Coverdisk.app",
        icon=str(WORK / "icon.png"),
        version=version("coverdisk"),
        info_plist={
            "CFBundleDocumentTypes": kinds,
            "NSHighResolutionCapable": True,
            "NSBonjourServices": ["_coverdisk._udp"],
            "NSLocalNetworkUsageDescription": "To find and play Slam! games on your network.",
        },
    )
