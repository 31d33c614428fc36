package com.codingame.gameengine.runner;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.Properties;

/** Declares what our CommandLinePlayerAgent overrides. At run time the referee's class is used. */
abstract class Agent {
    protected abstract OutputStream getInputStream();

    protected abstract InputStream getOutputStream();

    protected abstract InputStream getErrorStream();

    protected abstract void runInputOutput() throws Exception;

    public abstract void initialize(Properties configuration);

    public abstract String getOutput(int lines, long limitMs);

    public abstract void destroy();

    public String readError() {
        return null;
    }
}
