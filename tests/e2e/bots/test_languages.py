"""Every language is built and plays confined, as a local folder and handed in."""
import os
import re
import shutil
import textwrap

import pytest

from authoring import SHORT, play, refused, stored_files, write
from handing_in import hand_in, zipped
from harness import TESTS
from languages import PROJECTS, REPLY, main_file, needs_dotnet

LEFT_OUT = {"tests/stubs.c", "build.rs", "move_test.go", "Drafts/Search.cs",
            "obj/Debug/Generated.cs"}


def each_language(*but):
    return pytest.mark.parametrize("language", [name for name in PROJECTS if name not in but])


def write_project(sensei, language):
    write(sensei, {f"my bot/{name}": text for name, text in PROJECTS[language].items()})


def last_replies(sensei):
    game = sensei.sql("SELECT max(id) FROM game")[0][0]
    return set(re.findall(r'"cmd":"(.*?)"', sensei("trace", game).stdout))


@each_language()
def test_a_folder_plays_is_stored_as_source_and_is_compiled_once(sensei, language):
    write_project(sensei, language)
    assert play(sensei, "bot=./my bot/") == ["bot@1"]
    assert last_replies(sensei) == {REPLY}
    assert set(stored_files(sensei, "bot")) == set(PROJECTS[language]) - LEFT_OUT

    (sensei.folder / "my bot").rename(sensei.folder / "moved")
    again = sensei("run", "tetris", "twin=./moved", *SHORT)
    assert "Compiling" not in again.stderr
    assert sensei.sql("SELECT DISTINCT status FROM results") == [("ok",)]


# Kotlin's compiler runs in the same sandbox for both, and is too slow to pay for twice.
@each_language("Kotlin")
def test_a_project_is_handed_in(sensei, host, language):
    write_project(sensei, language)
    files = {f"bot/{name}": (sensei.folder / "my bot" / name).read_bytes()
             for name in PROJECTS[language]}
    hand_in(host("--uploads").register("Ann"), zipped(files))


@pytest.mark.parametrize("language", ["Ruby", "PHP", "Go"])
def test_a_main_file_brings_what_it_needs(sensei, language):
    write_project(sensei, language)
    write(sensei, {"my bot/other/unused" + os.path.splitext(main_file(language))[1]: "broken"})
    play(sensei, f"bot=./my bot/{main_file(language)}")
    assert set(stored_files(sensei, "bot")) == set(PROJECTS[language]) - LEFT_OUT


@pytest.mark.parametrize("language", ["PHP", "Ruby", "Go", "Java"])
def test_files_saved_on_windows_play(sensei, language):
    write(sensei, {f"bot/{name}": textwrap.dedent(text).replace("\n", "\r\n").encode("utf-8-sig")
                   for name, text in PROJECTS[language].items()})
    play(sensei, "./bot")
    assert last_replies(sensei) == {REPLY}


def test_a_c_file_brings_the_sources_of_its_headers(sensei):
    files = PROJECTS["C"]
    write(sensei, {"main.c": files["main.c"], "move.h": files["include/move.h"],
                   "move.c": files["src/choose.c"], "unrelated.c": "broken"})
    play(sensei, "./main.c")
    assert stored_files(sensei, "main") == ["main.c", "move.c", "move.h"]


def test_a_whole_file_plays_beside_the_parts_that_it_was_joined_from(sensei):
    part = PROJECTS["C"]["src/choose.c"]
    write(sensei, {"bot/part.c": part,
                   "bot/main.c": PROJECTS["C"]["main.c"].replace('#include "move.h"', part)})
    assert "main.c is compiled alone" in sensei("run", "tetris", "./bot", *SHORT).stderr
    assert last_replies(sensei) == {REPLY}


def test_a_mistake_in_a_plugins_other_source_is_reported(sensei):
    sensei("new", "tetris", "bot", "--lang", "c")
    with open(sensei.folder / "bot/bot.c", "a") as source:
        source.write("int part(void);\n__attribute__((constructor)) void f(void) { part(); }")
    write(sensei, {"bot/part.c": "int part(void) { return misspelt; }"})
    assert "misspelt" in refused(sensei, "./bot", status=1)


@pytest.mark.parametrize("language, package", [
    ("C", "gcc"), ("C++", "g++"), ("Java", "default-jdk-headless"), ("JavaScript", "nodejs"),
    ("Python", "python3"), ("Rust", "rustc"), ("Go", "golang-go"), ("C#", "mono-mcs"),
    ("Kotlin", "kotlin"), ("TypeScript", "node-typescript"), ("Ruby", "ruby"), ("PHP", "php-cli")])
def test_a_missing_toolchain_is_named_with_its_package(sensei, language, package):
    if language == "Go" and os.path.exists("/usr/local/go/bin/go"):
        pytest.skip("Go is found there without the PATH")
    write_project(sensei, language)
    bare = {**sensei.env, "PATH": "/nowhere", "HOME": "/nowhere", "DOTNET_ROOT": "/nowhere"}
    status = 2 if language in ("JavaScript", "Python", "Ruby", "PHP") else 1
    message = refused(sensei, f"./my bot/{main_file(language)}", env=bare, status=status)
    assert f"{language} needs " in message and f"the package {package}\n" in message


@pytest.mark.parametrize("name, source, advice", [
    ("bot.rs", "use rand::Rng;\nfn main() {}", "cargo build --release"),
    ("bot.go", 'package main\nimport _ "example.org/ws"\nfunc main() {}', "go build"),
    ("bot.ts", "while (true) { const = ; }", "bot.ts(1,"),
])
def test_a_failed_build_says_why(sensei, name, source, advice):
    write(sensei, {name: source})
    assert advice in refused(sensei, f"./{name}", status=1)


def test_a_source_cannot_have_another_file_or_the_environment_built_in(sensei):
    write(sensei, {"secret": "1", "bot/bot.rs": f"""fn main() {{
        println!("{{:?}} {{}}", include_bytes!("{sensei.folder}/secret"), env!("SECRET")); }}"""})
    message = refused(sensei, "./bot", status=1, env={**sensei.env, "SECRET": "1"})
    assert "Permission denied" in message and "`SECRET` not defined" in message


@pytest.mark.skipif(shutil.which("rustc") == "/usr/bin/rustc", reason="the other tests use it")
def test_the_systems_rustc_works_like_rustups(sensei):
    write_project(sensei, "Rust")
    play(sensei, "./my bot/src/main.rs", env={**sensei.env, "PATH": "/usr/bin"})


def test_typescript_namespaces_are_joined_from_anywhere_in_the_project(sensei):
    write(sensei, {
        "tsconfig.json": "{}",
        "src/move.ts": "namespace Move { export const text = 'DOWN'; }",
        "src/arena/main.ts": """/// <reference path="../move.ts" />
            while (readline()) console.log(Move.text);"""})
    play(sensei, "./src/arena/main.ts")
    assert last_replies(sensei) == {"DOWN"}


@needs_dotnet
def test_new_csharp_plays_with_a_dotnet_sdk(sensei):
    write(sensei, {
        "App/App.csproj": """<Project><PropertyGroup><ImplicitUsings>enable</ImplicitUsings>
            </PropertyGroup><ProjectReference Include="..\\Core\\Core.csproj" /></Project>""",
        "App/Program.cs": """
            while (Console.ReadLine() is not null)
                Console.WriteLine(new Core.Move("DOWN").Text);""",
        "Core/Core.csproj": "<Project />",
        "Core/Move.cs": "namespace Core;\npublic record Move(string Text);",
        "Bot.sln": ""})
    play(sensei, "./App/Program.cs")
    assert last_replies(sensei) == {"DOWN"}


def test_a_program_on_the_sdk_is_no_plugin_however_its_main_is_written(sensei, host):
    source = {"bot.c": """
        #include <sensei/tetris.h> // not as a SENSEI_BOT
        #include <stdio.h>
        signed main(void) {
            static char board[9999];
            while (fgets(board, sizeof board, stdin)) puts("DOWN");
        }"""}
    write(sensei, source)
    play(sensei, "./bot.c")
    assert last_replies(sensei) == {"DOWN"}
    hand_in(host("--uploads").register("Ann"), source)


def test_the_manual_and_the_help_list_every_language(sensei):
    manual = (TESTS.parent / "docs/guides/bots.md").read_text()
    listed = re.search(r"a source in (.*?)\n  \S", sensei("run", "--help").stdout, re.S)[1]
    assert sorted(re.split(r",\s+|\s+or\s+", listed)) == sorted(PROJECTS)
    assert all(f"\n| {language} | " in manual for language in PROJECTS)
