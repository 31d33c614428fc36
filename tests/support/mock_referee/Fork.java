package com.codingame.gameengine.runner;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/**
 * A mock of a CodinGame referee, whose forks and engines differ in small ways. The jar's
 * fork.properties chooses among them:
 *
 * <pre>
 * seed     -seed (which ignores -d), -d, or none (which ignores -d too)
 * league   -league, -lvl, property (the main class sets none) or fixed
 * flags    how many of -p1, -p2... it knows
 * seats    how many players the game needs, as MIN-MAX
 * engine   2018, 4.5 or 4.7
 * faulty   what a player that is out scores: a number, or "points" for what it had
 * turns, turn-ms, first-turn-ms
 * padding  spaces at the end of each input
 * lines    2 to ask for two lines in even turns
 * trap     any of the words that has() is asked about; $MOCK_REFEREE_TRAP has more
 * </pre>
 */
final class Fork {
    private static final Properties CHOICES = new Properties();

    static {
        try (InputStream file = Fork.class.getResourceAsStream("/fork.properties")) {
            CHOICES.load(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Fork() {}

    static String text(String key, String usual) {
        return CHOICES.getProperty(key, usual);
    }

    static int number(String key, int usual) {
        return Integer.parseInt(text(key, String.valueOf(usual)));
    }

    static boolean engineIs(String version) {
        return text("engine", "4.5").equals(version);
    }

    static boolean has(String trap) {
        return (text("trap", "") + " " + System.getenv("MOCK_REFEREE_TRAP")).contains(trap);
    }
}
