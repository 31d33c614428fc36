package com.codingame.gameengine.runner;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A player's input, which the engine writes from another thread. sensei takes a blocking read to
 * mean that the bot owes a reply to the input so far, so the read must wait for that thread.
 */
final class SenseiInput extends BufferedOutputStream {
    /** For an engine that sends nothing with some asks. */
    private static final int MOST_WAITS = 1000;

    /** The stream's own lock stays held while a write waits for a player that does not read. */
    private final Object counts = new Object();
    private long asks, flushes;

    SenseiInput(OutputStream pipe) {
        super(pipe);
    }

    @Override
    public void flush() throws IOException {
        try {
            super.flush();
        } finally {
            synchronized (counts) {
                flushes++;
                counts.notifyAll();
            }
        }
    }

    void awaitAsk(int lines, InputStream replies) throws IOException, InterruptedException {
        synchronized (counts) {
            asks++;
            for (int waits = 0; lines > 0 && flushes < asks && replies.available() == 0; waits++) {
                if (waits == MOST_WAITS)
                    asks = flushes;
                counts.wait(1);
            }
        }
    }
}
