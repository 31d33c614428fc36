package com.codingame.gameengine.runner;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Properties;

/** Splits its command at every space, and runs it with no shell. */
public class CommandLinePlayerAgent extends Agent {
    private final String command;
    private Process process;

    public CommandLinePlayerAgent(String command) {
        this.command = command;
    }

    /** One fork's own constructor, which a replacement of this class lacks. */
    CommandLinePlayerAgent(String command, int seat) {
        this(command);
    }

    @Override
    public void initialize(Properties unused) {
        try {
            process = new ProcessBuilder(command.split(" ")).start();
        } catch (IOException e) {
            throw new RuntimeException("Failed to launch " + command, e);
        }
    }

    @Override
    protected OutputStream getInputStream() {
        return process.getOutputStream();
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
    public void destroy() {
        process.destroy();
    }
}
