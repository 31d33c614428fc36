package com.codingame.gameengine.core;

/** Only the jars of engine 4.7 have this class. */
public final class GameManager {
    public static final int SOFT_TIMELIMIT_EXTRA = 50;

    private GameManager() {}
}
