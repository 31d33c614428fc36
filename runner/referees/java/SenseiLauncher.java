package com.codingame.gameengine.runner;

import java.io.FileWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.jar.JarFile;

/**
 * Starts the main class of the jar that the property sensei.jar names, since "java -jar" allows no
 * class ahead of it. In a trial, it writes the game's league and limits to the file sensei.notes.
 */
public final class SenseiLauncher {
    private static final String NOTES = System.getProperty("sensei.notes");

    private static long firstTurnMs, turnMs;

    private SenseiLauncher() {}

    public static void main(String[] arguments) throws Throwable {
        String name;
        try (JarFile jar = new JarFile(System.getProperty("sensei.jar"))) {
            name = jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
        Method main = Class.forName(name.trim()).getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** What engines since 4.7 add to a limit, and allow a player to use only twice. */
    private static long graceMs() {
        try {
            Field grace = Class.forName("com.codingame.gameengine.core.GameManager")
                              .getDeclaredField("SOFT_TIMELIMIT_EXTRA");
            grace.setAccessible(true);
            return grace.getLong(null);
        } catch (ReflectiveOperationException e) {
            return 0;
        }
    }

    static void noteAsk(boolean isFirst, long limitMs) {
        if (NOTES == null || limitMs <= (isFirst ? firstTurnMs : turnMs))
            return;
        if (isFirst)
            firstTurnMs = limitMs;
        else
            turnMs = limitMs;
        try (Writer notes = new FileWriter(NOTES)) {
            notes.write("{\"league\": " + Integer.getInteger("league.level", 1)
                        + ", \"first_turn_ms\": " + Math.max(0, firstTurnMs - graceMs())
                        + ", \"turn_ms\": " + Math.max(0, turnMs - graceMs()) + "}");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
