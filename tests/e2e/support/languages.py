"""A small project in each language, laid out as people keep them.

Each bot is written as CodinGame's stub for its language is. It takes its reply from a second
source, so it plays only if both were built."""
import shutil

import pytest

from harness import BUILD

REPLY = "LEFT,DOWN"

PROJECTS = {
    "C": {
        "main.c": """
            #include <stdio.h>
            #include "move.h"
            int main(void) {
                static char board[9999];
                while (fgets(board, sizeof board, stdin)) { puts(move()); fflush(stdout); }
            }""",
        "include/move.h": "const char *move(void);",
        "src/choose.c": 'const char *move(void) { return "LEFT,DOWN"; }',
        "tests/stubs.c": 'const char *move(void) { return "RIGHT"; }',
    },
    "C++": {
        "main.cc": """
            #include <stdio.h>
            #include "joined.cpp"
            const char *move();
            int main() {
                for (static char board[9999]; fgets(board, sizeof board, stdin); fflush(stdout))
                    puts(same(move()));
            }""",
        "joined.cpp": "auto same(auto text) { return text; }\nint defined_once;",
        "move.cxx": 'extern "C" const char *in_c(); const char *move() { return in_c(); }',
        "plain.c": 'const char *in_c(void) { const char *new = "LEFT,DOWN"; return new; }',
    },
    "Java": {
        "Main.java": """
            import java.util.*;
            class Player {
                public static void main(String args[]) {
                    for (Scanner in = new Scanner(System.in); in.hasNextLine(); in.nextLine())
                        System.out.println(Move.TEXT);
                }
            }""",
        "Move.java": 'class Move { static String TEXT = "LEFT,DOWN"; }',
    },
    "JavaScript": {
        "main.js": "const move = require('./move');\nwhile (true) { readline(); print(move); }",
        "move.js": "module.exports = 'LEFT,DOWN';",
    },
    "Python": {
        "main.py": "import move\nwhile True:\n    input()\n    print(move.TEXT, flush=True)",
        "move.py": "TEXT = 'LEFT,DOWN'",
    },
    "Rust": {
        "Cargo.toml": """
            [package]
            name = "my-bot" # its library is my_bot
            version = "0.1.0"
            edition = "2021"
            [features]
            default = [
                "left",
            ]
            left = []
            [dependencies]
            words = { path = "words" }
            [dev-dependencies]
            criterion = "0.5"
            [build-dependencies]
            rustsourcebundler = "0.9"
            """,
        "build.rs": "extern crate rustsourcebundler;\nfn main() {}",
        "src/main.rs": """
            use std::io;
            macro_rules! parse_input { ($x:expr, $t:ident) => ($x.trim().parse::<$t>().unwrap()) }
            fn main() {
                assert!(!cfg!(debug_assertions) && u8::try_from(1).is_ok());
                loop {
                    let mut line = String::new();
                    io::stdin().read_line(&mut line).unwrap();
                    let _board = parse_input!(line, String);
                    println!("{}", my_bot::search::best::choose());
                }
            }""",
        "src/lib.rs": "pub mod search;",
        "src/search.rs": '#[cfg(feature = "left")]\npub mod best;',
        "src/search/best.rs": "pub fn choose() -> &'static str { words::MOVE }",
        "words/Cargo.toml": '[package]\nname = "words"\nversion = "1.0.0"',
        "words/src/lib.rs": 'pub const MOVE: &str = include_str!("move.txt");',
        "words/src/move.txt": REPLY,
    },
    "Go": {
        "go.mod": """
            module example.org/my-bot
            go 1.99.1
            toolchain go1.99.1
            require example.org/only-for-tests v1.0.0
            """,
        "main.go": """
            package main
            import "bufio"
            import "os"
            func main() {
                for scanner := bufio.NewScanner(os.Stdin); scanner.Scan(); {
                    os.Stdout.WriteString(move() + "\\n")
                }
            }""",
        "move.go": """
            package main
            import ("example.org/my-bot/internal/words")
            func move() string { return words.Move }""",
        "move_test.go": 'package main\nimport "example.org/only-for-tests"',
        "internal/words/words.go": 'package words\nconst Move = "LEFT,DOWN"',
    },
    "C#": {
        "Bot.csproj": """
            <Project Sdk="Microsoft.NET.Sdk">
              <ItemGroup><Compile Remove="Drafts\\**\\*.cs" /></ItemGroup>
            </Project>""",
        "Player.cs": """
            using System;
            class Player {
                static void Main(string[] args) {
                    while (Console.ReadLine() != null) Console.WriteLine(Search.Move());
                }
            }""",
        "Engine/Search.cs": """
            using System.Linq;
            using System.Numerics;
            static class Search {
                public static unsafe string Move() {
                    int count = (int)BigInteger.Pow(2, 1);
                    return string.Join(",", new[] {"LEFT", "DOWN", "ACT"}.Take(*&count));
                }
            }""",
        "Drafts/Search.cs": "static class Search {}",
        "obj/Debug/Generated.cs": "static class Search {}",
    },
    "Kotlin": {
        "Main.kt": """
            import java.util.*
            fun main(args : Array<String>) {
                val input = Scanner(System.`in`)
                val read = object : Runnable { override fun run() { input.nextLine() } }
                while (true) { read.run(); println(engine.move()) }
            }""",
        "engine/Move.kt": 'package engine\nfun move() = listOf("LEFT", "DOWN").joinToString(",")',
    },
    "TypeScript": {
        "main.ts": """
            import { Key, join } from './engine/move';
            import { down } from './engine/down.ts';
            while (true) {
                const board: string = readline();
                console.log(join([Key.Left, down]));
            }""",
        "engine/move.ts": """
            export const enum Key { Left = 'LEFT' }
            export const join = (keys: Array<string>): string => [...new Set(keys)].join();""",
        "engine/down.ts": "export { down } from './keys.json';",
        "engine/keys.json": '{"down": "DOWN"}',
        "package.json": '{"type": "module"}',
    },
    "Ruby": {
        "main.rb": """
            STDOUT.sync = true # DO NOT REMOVE
            require 'set'
            require_relative 'lib/move'
            loop do
              gets
              puts MOVE
            end""",
        "lib/move.rb": "MOVE = Set['LEFT', 'DOWN'].to_a.join(',')",
    },
    "PHP": {
        "main.php": """<?php
            require_once __DIR__ . '/src/move.php';
            while (TRUE) {
                fscanf(STDIN, "%s", $board);
                error_log(var_export(ctype_digit($undefined . "1"), true));
                echo(MOVE . "\\n");
            }""",
        "src/move.php": "<?php const MOVE = 'LEFT,DOWN';",
    },
}


def main_file(language):
    """The first source of the language's project that starts a program."""
    return next(name for name in PROJECTS[language]
                if name.rpartition("/")[2].lower().startswith(("main.", "player.")))


def is_sanitized():
    return "SENSEI_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text() \
        or "SENSEI_SANITIZE_THREADS:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()


needs_dotnet = pytest.mark.skipif(not shutil.which("dotnet"), reason="Debian has no .NET SDK")
