package com.codingame.gameengine.runner;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Properties;

/** A player as the engine sees it. The names are the engine's, since subclasses depend on them. */
abstract class Agent {
    private static final int MOST_REPLY_BYTES = 10_000;

    public long lastExecutionTimeMs;
    private InputStream replies, errors;
    private boolean afterReturn;

    protected abstract OutputStream getInputStream();

    protected abstract InputStream getOutputStream();

    protected abstract InputStream getErrorStream();

    protected abstract void runInputOutput() throws Exception;

    public void initialize(Properties unused) {}

    public void destroy() {}

    public void execute() throws Exception {
        replies = getOutputStream();
        errors = getErrorStream();
        runInputOutput();
    }

    /** It looks at the clock before it looks for the reply, so a pause makes a player late. */
    public String getOutput(int lines, long limitMs) {
        StringBuilder reply = new StringBuilder();
        long start = System.nanoTime();
        try {
            Engine.pauseIfTold(limitMs);
            while (lines > 0 && reply.length() < MOST_REPLY_BYTES
                   && System.nanoTime() - start <= limitMs * 1_000_000) {
                if (replies.available() == 0) {
                    Thread.sleep(1);
                    continue;
                }
                int next = replies.read();
                if (next != '\n' || !afterReturn) {
                    reply.append((char) next);
                    lines -= next == '\n' || next == '\r' ? 1 : 0;
                }
                afterReturn = next == '\r';
            }
        } catch (IOException | InterruptedException e) {
            return null;
        }
        return reply.toString();
    }

    public String readError() {
        try {
            byte[] bytes = errors.readNBytes(Math.min(errors.available(), 4096));
            return bytes.length == 0 ? null : new String(bytes, StandardCharsets.UTF_8);
        } catch (IOException e) {
            return null;
        }
    }
}
