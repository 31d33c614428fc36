package com.codingame.gameengine.runner;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A player first reads "SEAT SEATS LEAGUE", and each turn "TURN LINES TARGET". It answers with that
 * many lines of "BID N", and gains N points for each; or WAIT. RESIGN puts it out by the rules.
 */
final class Game {
    private final Engine engine;
    private final Log log;
    private final Random random;
    private final int seats, league = Integer.parseInt(System.getProperty("league.level", "1"));
    private final int[] points;
    private final boolean[] isOut;

    Game(Engine engine, long seed) {
        this.engine = engine;
        log = engine.log;
        log.parameters = "seed=" + seed + "\n";
        random = new Random(seed);
        seats = engine.agents.size();
        points = new int[seats];
        isOut = new boolean[seats];
        if (Fork.has("asks-two"))
            Arrays.fill(isOut, 2, seats, true);
        String[] range = Fork.text("seats", "2-2").split("-");
        if (seats < Integer.parseInt(range[0]) || seats > Integer.parseInt(range[1]))
            throw new IndexOutOfBoundsException("Index 2 out of bounds for length " + seats);
    }

    void play() {
        for (int turn = 1; turn <= Fork.number("turns", 4) && stillPlaying() > 1; turn++)
            playTurn(turn);
        if (Fork.has("animates"))
            engine.ask(0, "", 0);
        String faulty = Fork.text("faulty", "-1");
        for (int seat = 0; seat < seats; seat++)
            log.scores.put(seat, isOut[seat] && !faulty.equals("points") ? Integer.parseInt(faulty)
                                                                         : points[seat]);
        int best = IntStream.range(0, seats).reduce((a, b) -> points[b] > points[a] ? b : a)
                       .getAsInt();
        log.addTooltip(best, "$" + best + " wins!");
        log.metadata.put("best_points", points[best] + ".0");
        log.startFrame(0, points);
        log.end();
    }

    private long stillPlaying() {
        return IntStream.range(0, seats).filter(seat -> !isOut[seat]).count();
    }

    private void playTurn(int turn) {
        if (turn == 3 && Fork.has("throws"))
            throw new IllegalStateException("the rules broke in turn 3");
        log.startFrame(turn, points);
        int lines = turn % 2 == 0 ? Fork.number("lines", 1) : 1, target = random.nextInt(1000);
        String input = turn + " " + lines + " " + target + " ".repeat(Fork.number("padding", 0));
        String[] replies = new String[seats];
        for (int seat = 0; seat < seats; seat++) {
            String opening = turn == 1 ? seat + " " + seats + " " + league + "\n" : "";
            if (!isOut[seat])
                replies[seat] = engine.ask(seat, opening + input + "\n", lines);
        }
        for (int seat = 0; seat < seats; seat++)
            if (!isOut[seat])
                judge(seat, replies[seat], lines);
    }

    private void judge(int seat, String reply, int lines) {
        if (reply == null) {
            putOut(seat, "Timeout!", "$" + seat + " has not provided " + lines + " lines in time");
            return;
        }
        for (String line : reply.split("\n")) {
            if (line.equals("RESIGN")) {
                putOut(seat, "Base destroyed!", "$" + seat + " gives up");
                return;
            }
            if (line.equals("WAIT") && !Fork.has("no-wait"))
                continue;
            if (!line.matches("BID \\d{1,6}")) {
                putOut(seat, Fork.text("complaint", "Invalid Input: Expected BID n but got '%s'")
                                 .replace("%s", line),
                       "\u00a4RED\u00a4$" + seat + ": disqualified!\u00a7RED\u00a7");
                return;
            }
            points[seat] += Integer.parseInt(line.substring(4));
        }
        log.summary.append("$" + seat + " has " + points[seat] + " points\n");
    }

    private void putOut(int seat, String tooltip, String summary) {
        isOut[seat] = true;
        log.addTooltip(seat, tooltip);
        log.summary.append(summary + "\n");
    }
}
