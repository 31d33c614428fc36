#include "runner/versions/build/main_file.h"
#include "tests/support/unit.h"

#include <string.h>

#define PY_BOT "while True:\n    print(input())\n"
#define PY_MERGE "import glob\nout = open('all.txt', 'w')\n"
#define CPP_BOT "int main() { std::string line; while (getline(std::cin, line)) {} }"
#define CPP_SILENT "int main() { return 0; }"
#define PLUGIN "SENSEI_BOT(.game = \"tetris\")"
#define JAVA_BOT "class P { public static void main(String[] a) { new Scanner(System.in); } }"
#define REFEREE "import com.codingame.gameengine.core.AbstractReferee;\nclass Referee {}"

/* `files` alternates paths and texts. `expected` is the chosen path, or a part of the refusal. */
static void assert_choice(const char *folder_name, const char *expected, const char *const *files)
{
    struct build build = {0};
    for (; *files; files += 2) {
        struct buffer content = {0};
        buffer_add_text(&content, files[1]);
        build_add_file(&build, files[0], &content);
    }
    struct main_file choice;
    struct error error;
    if (main_file_choose(&build, folder_name, &choice, &error))
        assert_string_equal(choice.path, expected);
    else if (!strchr(expected, ' ') || !strstr(error.text, expected))
        assert_string_equal(error.text, expected);
    main_file_free(&choice);
    build_free(&build);
}

#define ASSERT_CHOICE(expected, ...)                                                               \
    assert_choice("ann", expected, (const char *[]){__VA_ARGS__, NULL})

TEST(the_usual_file_wins_among_bots)
{
    ASSERT_CHOICE("src/Main.java", "a.c", PLUGIN, "src/Main.java", JAVA_BOT);
    ASSERT_CHOICE("a.cpp", "main.py", PY_BOT, "a.cpp", PLUGIN);
    ASSERT_CHOICE("Main.java", "a.py", PY_BOT, "Main.java", JAVA_BOT);
    ASSERT_CHOICE("main.py", "ann.py", PY_BOT, "main.py", PY_BOT);
    ASSERT_CHOICE("ann.py", "a.py", PY_BOT, "ann.py", PY_BOT);
    ASSERT_CHOICE("a.jar", "a.jar", "", "b.so", "", "src/P.java", JAVA_BOT);
    ASSERT_CHOICE("src/a.c", "a.so", "sensei_plugin", "src/a.c", PLUGIN);
    ASSERT_CHOICE("a.so", "a.so", "sensei_plugin", "src/main.py", PY_BOT);
    ASSERT_CHOICE("merged.cpp", "merged.cpp", CPP_BOT, "src/main.cpp", CPP_BOT);
    ASSERT_CHOICE("a.py", "a.py", PY_BOT, "main.rb", "puts gets");
}

TEST(a_lone_program_plays_unless_it_is_a_tool)
{
    ASSERT_CHOICE("a.py", "a.py", "import installed\ninstalled.play()");
    ASSERT_CHOICE("test.py", "test.py", PY_BOT);
    ASSERT_CHOICE("arena.py", "arena.py", "open('weights.txt')\ninput()");
    ASSERT_CHOICE("script.py", "script.py", "import lib.io", "lib/io.py", PY_BOT);
    ASSERT_CHOICE("source Main.hs", "cg.py", PY_MERGE, "Main.hs", "");
    ASSERT_CHOICE("source Main.hs", "build.py", "print('hello')", "Main.hs", "");
    ASSERT_CHOICE("source Main.hs", "main.py", "subprocess.run(['ghc'])", "Main.hs", "");
    ASSERT_CHOICE("source src/P.scala", "src/P.scala", "", "project/Build.scala", "");
    ASSERT_CHOICE("not a bot", "notes.txt", "", "lib/a.jar", "");
}

TEST(a_lone_program_plays_however_it_reads_its_input)
{
    ASSERT_CHOICE("a.py", "a.py", "import engine\nengine.play(open('weights.txt'))");
    ASSERT_CHOICE("arena.py", "arena.py", "import engine", "tests/a.cpp", CPP_SILENT);
    ASSERT_CHOICE("main.py", "main.py", "engine.play(subprocess.run(a))", "plot.py", "show()");
    ASSERT_CHOICE("a.c", "a.c", "int main() { fopen(a, b); read(fd, c, 1); }", "lib/b.py", "",
                  "lib/__init__.py", "import b");
    ASSERT_CHOICE("(found: cg.py)", "cg.py", PY_MERGE, "src/parts.cpp", "");
    ASSERT_CHOICE("(found: cg.py, src/a.py)", "cg.py", PY_MERGE, "src/a.py", "engine.play()");
}

TEST(an_index_at_the_top_is_a_program)
{
    ASSERT_CHOICE("index.js", "index.js", "require('./ai'); readline()", "ai.js", "");
    ASSERT_CHOICE("index.php", "index.php", "require '/src/Ai.php'; fgets(STDIN);", "src/Ai.php",
                  "");
}

TEST(tools_tests_and_old_versions_are_passed_over)
{
    ASSERT_CHOICE("src/bot.cpp", "cg.py", PY_MERGE, "src/bot.cpp", CPP_BOT, "tests/main.cpp",
                  CPP_BOT, "old/v1.cpp", CPP_BOT, "src/BotTest.cpp", CPP_BOT, "build/a.cpp",
                  CPP_BOT, "submit/all.cpp", CPP_BOT, "src/perft.cpp", CPP_SILENT);
    ASSERT_CHOICE("src/bot.py", "play.py", "p = subprocess.Popen(a, stdin=PIPE)", "src/bot.py",
                  PY_BOT, "ask.py", "name = input('Your name? ')");
    ASSERT_CHOICE("src/main.rs", "src/main.rs", "fn main() {}", "src/lib.rs", "io::stdin();",
                  "benches/a.rs", "fn main() {}");
    ASSERT_CHOICE("a.py", "a.py", PY_BOT, "game.jar", "com/codingame/gameengine/a.class");
    ASSERT_CHOICE("me/src/main/java/com/example/P.java", "me/src/main/java/com/example/P.java",
                  JAVA_BOT, "game/src/main/java/Referee.java", REFEREE, "game/ais/a.py", PY_BOT);
}

TEST(input_counts_in_the_sources_that_a_program_uses)
{
    ASSERT_CHOICE("src/a.cpp", "src/a.cpp", "#include \"io.h\"\nint main() {}", "src/io.h", "",
                  "src/io.cpp", "int f() { return getchar(); }", "src/b.cpp", CPP_SILENT);
    ASSERT_CHOICE("a.py", "a.py", "from pkg import go", "pkg/__init__.py", "from .io import go",
                  "pkg/io.py", PY_BOT, "b.py", "x = 1");
    ASSERT_CHOICE("cmd/a/a.go", "cmd/a/a.go", "func main() { play() }", "cmd/a/io.go",
                  "var in = os.Stdin", "cmd/b/b.go", "func main() {}");
    ASSERT_CHOICE("src/A.java", "src/A.java", "void main(String[] a) { Link.open(); }",
                  "src/Link.java", "WebSocketClient c;", "src/B.java", "void main(String[] a) {}");
    ASSERT_CHOICE("lib/run.js", "lib/run.js", "require('ws')", "web/page.js",
                  "require('../lib/run.js')", "package.json",
                  "{\"scripts\": {\"start\": \"npm i && node ./lib/run.js\"}}");
}

TEST(a_build_file_names_the_main_class)
{
    ASSERT_CHOICE("src/main/java/a/B.java", "src/main/java/a/A.java", JAVA_BOT,
                  "src/main/java/a/B.java", JAVA_BOT, "pom.xml",
                  "<name>a.Ann</name><mainClass>a.B</mainClass>");
}

TEST(several_bots_are_listed)
{
    ASSERT_CHOICE("file: bronze.cpp, gold.cpp", "bronze.cpp", CPP_BOT, "gold.cpp", CPP_BOT, "m.py",
                  PY_MERGE);
    ASSERT_CHOICE("file: wood/main.py, gold/a.py", "wood/main.py", PY_BOT, "gold/a.py", PY_BOT);
    ASSERT_CHOICE("file: wood/a.py, gold/main.py", "wood/a.py", PY_BOT, "gold/main.py", "import a",
                  "gold/a.py", PY_BOT);
    ASSERT_CHOICE("file: main.cpp, a.py", "main.cpp", CPP_SILENT, "a.py", PY_BOT);
    ASSERT_CHOICE("file: plot.py, src/main.rs", "plot.py", PY_BOT, "Cargo.toml", "", "src/main.rs",
                  "fn main() { io::stdin(); }");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_file_wins_among_bots),
        cmocka_unit_test(a_lone_program_plays_unless_it_is_a_tool),
        cmocka_unit_test(a_lone_program_plays_however_it_reads_its_input),
        cmocka_unit_test(an_index_at_the_top_is_a_program),
        cmocka_unit_test(tools_tests_and_old_versions_are_passed_over),
        cmocka_unit_test(input_counts_in_the_sources_that_a_program_uses),
        cmocka_unit_test(a_build_file_names_the_main_class),
        cmocka_unit_test(several_bots_are_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
