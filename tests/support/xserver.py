"""An X server of a test's own."""
import shutil
import subprocess
import tempfile
from pathlib import Path

IS_INSTALLED = all(map(shutil.which, ["Xvfb", "xdotool", "xprop"]))


def start_x_server(test_class, width, height):
    """Returns its display, and the file that holds its screen in the XWD format. It ends with the class."""
    folder = tempfile.TemporaryDirectory()
    test_class.addClassCleanup(folder.cleanup)
    server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24",
                               "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", folder.name],
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8")
    test_class.addClassCleanup(server.communicate)
    test_class.addClassCleanup(server.terminate)
    return f":{int(server.stdout.readline())}", Path(folder.name, "Xvfb_screen0")
