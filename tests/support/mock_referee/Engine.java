package com.codingame.gameengine.runner;

import com.codingame.gameengine.core.GameManager;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Starts the players, runs the game in a thread of its own, and asks one player at a time. */
final class Engine {
    private static final int GRACE_MS = Fork.engineIs("4.7") ? GameManager.SOFT_TIMELIMIT_EXTRA : 0;
    private static final int MOST_LATE_REPLIES = 2;

    final List<Agent> agents;
    final Log log;
    private final int[] asks, lateReplies;
    private final ExecutorService writer = Executors.newCachedThreadPool();
    private final CountDownLatch end = new CountDownLatch(1);

    Engine(List<Agent> agents) {
        this.agents = agents;
        log = new Log(agents.size());
        asks = new int[agents.size()];
        lateReplies = new int[agents.size()];
    }

    /** Stands for a busy machine. It happens once for each time that the file "pause" is made. */
    static void pauseIfTold(long limitMs) throws InterruptedException {
        if (new File("pause").delete())
            Thread.sleep(limitMs + 60);
    }

    void startPlayers() {
        for (Agent agent : agents)
            agent.initialize(new Properties());
    }

    void play(long seed) throws Exception {
        for (Agent agent : agents)
            agent.execute();
        new Thread(() -> runGame(seed)).start();
        if (!end.await(150, TimeUnit.SECONDS))
            throw new RuntimeException("Invalid Referee command: ");
        writer.shutdown();
    }

    private void runGame(long seed) {
        if (!Fork.engineIs("4.7"))
            reflectAsOldGuiceDoes();
        try {
            new Game(this, seed).play();
        } catch (RuntimeException e) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            log.failCause = trace.toString();
            if (!Fork.engineIs("2018"))
                end.countDown();
            throw e;
        }
        end.countDown();
        if (Fork.has("noise"))
            throw new IllegalStateException("harmless, since the game is over");
    }

    private static void reflectAsOldGuiceDoes() {
        try {
            ClassLoader.class.getDeclaredMethod("findLoadedClass", String.class)
                .setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The reply, or null for a timeout. */
    String ask(int seat, String input, int lines) {
        Agent agent = agents.get(seat);
        int limitMs =
            asks[seat]++ == 0 ? Fork.number("first-turn-ms", 1000) : Fork.number("turn-ms", 50);
        writer.execute(() -> send(agent.getInputStream(), input));
        long start = System.nanoTime();
        String reply = agent.getOutput(lines, limitMs + GRACE_MS);
        agent.lastExecutionTimeMs = (System.nanoTime() - start) / 1_000_000;
        reply = reply == null ? "" : reply.replace('\r', '\n');
        if (reply.chars().filter(c -> c == '\n').count() != lines) {
            reply = null;
            if (!Fork.engineIs("2018"))
                sleep(limitMs);
        }
        log.addAsk(seat, reply, agent.readError());
        if (GRACE_MS > 0 && agent.lastExecutionTimeMs > limitMs)
            lateReplies[seat]++;
        return lateReplies[seat] > MOST_LATE_REPLIES ? null : reply;
    }

    static void sleep(long ms) {
        try {
            Thread.sleep(ms);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void send(OutputStream player, String input) {
        try {
            player.write(input.getBytes(StandardCharsets.UTF_8));
            player.flush();
        } catch (IOException e) {
            // The player is gone, which looks like a timeout.
        }
    }
}
