package com.codingame.gameengine.runner;

import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The main class. If $MOCK_REFEREE_RUNS names a file, it adds its arguments to it as a line. */
public final class CommandLineInterface {
    private static final String SEED = Fork.text("seed", "-seed");
    private static final String LEAGUE = Fork.text("league", "-league");

    private CommandLineInterface() {}

    public static void main(String[] words) {
        try {
            String runs = System.getenv("MOCK_REFEREE_RUNS");
            if (runs != null)
                Files.write(Path.of(runs), List.of(String.join("\t", words)),
                            StandardOpenOption.CREATE, StandardOpenOption.APPEND);
            run(parse(words));
        } catch (Exception e) {
            System.err.println(e);
            e.printStackTrace();
            System.exit(1);
        }
    }

    private static boolean takesValue(String flag) {
        return flag.equals("-l") || flag.equals(SEED) || flag.equals(LEAGUE)
            || flag.matches("-p[1-" + Fork.number("flags", 4) + "]");
    }

    /** As Commons CLI does, it reads an unknown -league as -l eague, and ignores stray words. */
    private static Map<String, String> parse(String[] words) {
        Map<String, String> flags = new HashMap<>();
        for (int i = 0; i < words.length; i++) {
            String word = words[i];
            if (!word.startsWith("-") || (word.equals("-d") && !takesValue(word)))
                continue;
            if (takesValue(word))
                flags.putIfAbsent(word, words[++i]);
            else if (word.matches("-s|-r|-server"))
                Engine.sleep(Long.MAX_VALUE); // where a real one serves its viewer
            else if (word.startsWith("-l"))
                flags.putIfAbsent("-l", word.substring(2));
            else
                throw new IllegalArgumentException("Unrecognized option: " + word);
        }
        return flags;
    }

    private static long seed(Map<String, String> flags) {
        String given = Fork.has("drops-seed") ? null : flags.get(SEED);
        return given == null ? new Random().nextLong()
                             : Long.parseLong(SEED.equals("-d") ? given.split("=")[1] : given);
    }

    private static void setLeague(Map<String, String> flags) {
        int league = Integer.parseInt(flags.getOrDefault(LEAGUE, "3"));
        if (league < 1 || league > 19)
            throw new IllegalArgumentException("League level must be from 1 to 19");
        if (!LEAGUE.equals("property"))
            System.setProperty("league.level", String.valueOf(league));
        if (Fork.has("noise"))
            System.out.println("League level: " + league + ".\n7");
    }

    private static void run(Map<String, String> flags) throws Exception {
        if (!flags.containsKey("-p1") || !flags.containsKey("-p2")) {
            System.out.println("usage: -p1 <player1 command line> -p2 <player2 command line>");
            return;
        }
        setLeague(flags);
        List<Agent> agents = new ArrayList<>();
        for (int seat = 0; flags.containsKey("-p" + (seat + 1)); seat++) {
            String command = flags.get("-p" + (seat + 1));
            agents.add(Fork.has("own-agent") ? new CommandLinePlayerAgent(command, seat)
                                             : new CommandLinePlayerAgent(command));
        }
        if (Fork.has("drops-players"))
            agents = agents.subList(0, 2);
        if (Fork.has("heavy"))
            Ballast.startUp();
        Engine engine = new Engine(agents);
        if (Fork.has("starts-twice"))
            engine.startPlayers();
        engine.startPlayers();
        engine.play(seed(flags));
        if (flags.containsKey("-l"))
            Files.write(Path.of(flags.get("-l")),
                        engine.log.toString().getBytes(Charset.defaultCharset()));
        for (int seat = 0; seat < agents.size(); seat++)
            System.out.println(engine.log.scores.get(seat));
        System.out.println(engine.log.failCause == null ? engine.log.parameters : "");
        Field process = CommandLinePlayerAgent.class.getDeclaredField("process");
        process.setAccessible(true);
        for (Agent agent : agents)
            ((Process) process.get(agent)).destroy();
    }
}
