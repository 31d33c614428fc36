"""Jars of the mock CodinGame referee. Its Fork.java lists the choices, and Game.java the rules."""
import zipfile
from pathlib import Path

MAIN_CLASS = "com.codingame.gameengine.runner.CommandLineInterface"


def write_jar(build, path, **choices):
    """In a choice's name, _ stands for -."""
    classes = Path(build) / "tests/mock_referee/classes"
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as jar:
        jar.writestr("META-INF/MANIFEST.MF", f"Manifest-Version: 1.0\nMain-Class: {MAIN_CLASS}\n")
        jar.writestr("fork.properties", "".join(f"{name.replace('_', '-')}={value}\n"
                                                for name, value in choices.items()))
        for file in sorted(classes.rglob("*.class")):
            if file.stem != "GameManager" or choices.get("engine") == "4.7":
                jar.write(file, file.relative_to(classes))
    return path
