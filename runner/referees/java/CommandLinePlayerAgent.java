package com.codingame.gameengine.runner;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.Properties;

/**
 * Takes the place of the engine's class of this name, and has no clock. It waits until the relay
 * gives the reply or ends its output, which it does when the bot is late by sensei's stopwatch.
 */
public class CommandLinePlayerAgent extends Agent {
    private static final int MOST_REPLY_BYTES = 10_000; // as in the engine
    /** Engines since 4.7 time each ask themselves, and put a player out for the third slow one. */
    private static final Field MEASURED_MS = findMeasuredTime();

    private final String[] command;
    private Process process; // main classes reach it by reflection
    private SenseiInput input;
    private boolean wasAsked, afterReturn;

    public CommandLinePlayerAgent(String command) {
        this(command.split(" "));
    }

    public CommandLinePlayerAgent(String[] command) {
        this.command = command;
    }

    private static Field findMeasuredTime() {
        try {
            return Agent.class.getDeclaredField("lastExecutionTimeMs");
        } catch (NoSuchFieldException e) {
            return null;
        }
    }

    @Override
    public void initialize(Properties configuration) {
        try {
            process = new ProcessBuilder(command).start();
            input = new SenseiInput(process.getOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected OutputStream getInputStream() {
        return input;
    }

    @Override
    protected InputStream getOutputStream() {
        return process.getInputStream();
    }

    @Override
    protected InputStream getErrorStream() {
        return process.getErrorStream();
    }

    @Override
    protected void runInputOutput() {}

    @Override
    public String getOutput(int lines, long limitMs) {
        if (lines > 0)
            SenseiLauncher.noteAsk(!wasAsked, limitMs);
        wasAsked = true;
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        try {
            input.awaitAsk(lines, getOutputStream());
            readLines(lines, reply);
        } catch (IOException | InterruptedException e) {
            return null;
        }
        return new String(reply.toByteArray(), StandardCharsets.UTF_8);
    }

    private void readLines(int lines, ByteArrayOutputStream reply) throws IOException {
        while (lines > 0 && reply.size() < MOST_REPLY_BYTES) {
            int next = getOutputStream().read();
            if (next < 0)
                return;
            boolean endsSameLine = afterReturn && next == '\n';
            afterReturn = next == '\r';
            if (endsSameLine)
                continue;
            reply.write(next);
            if (next == '\n' || next == '\r')
                lines--;
        }
    }

    /** The engine calls this after it has stored its measurement, and before it judges by it. */
    @Override
    public String readError() {
        try {
            if (MEASURED_MS != null)
                MEASURED_MS.setLong(this, 0);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return super.readError();
    }

    @Override
    public void destroy() {
        process.destroy();
    }
}
