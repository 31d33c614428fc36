package com.codingame.gameengine.runner;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The engine's log. What a turn gave is noted with the first ask of the next, or at the end. */
final class Log {
    final Map<Integer, Integer> scores = new LinkedHashMap<>();
    final Map<String, String> metadata = new LinkedHashMap<>();
    final StringBuilder summary = new StringBuilder();
    String parameters, failCause;

    private final Map<String, List<String>> outputs = new LinkedHashMap<>();
    private final Map<String, List<String>> errors = new LinkedHashMap<>();
    private final List<String> views = new ArrayList<>(), summaries = new ArrayList<>();
    private final List<Object> tooltips = new ArrayList<>();
    private final int seats;
    private String frame;

    Log(int seats) {
        this.seats = seats;
        for (int seat = 0; seat <= seats; seat++) {
            String key = seat < seats ? String.valueOf(seat) : "referee";
            outputs.put(key, new ArrayList<>(Arrays.asList((String) null)));
            errors.put(key, new ArrayList<>(Arrays.asList((String) null)));
        }
    }

    void startFrame(int turn, int[] points) {
        frame = json(Map.of("turn", turn, "points", Arrays.toString(points), "sprites",
                            Fork.has("heavy") ? Ballast.sprites(turn) : List.of()));
    }

    void addTooltip(int seat, String text) {
        tooltips.add(Map.of("text", text, "event", seat, "turn", views.size()));
    }

    void addAsk(int seat, String reply, String error) {
        end();
        for (String key : outputs.keySet()) {
            boolean isAsked = key.equals(String.valueOf(seat));
            outputs.get(key).add(isAsked ? reply : null);
            errors.get(key).add(isAsked ? error : null);
        }
    }

    /** Ends an entry of the views and the summaries. */
    void end() {
        views.add(frame == null ? "INTERMEDIATE_FRAME " + views.size() + "\n"
                                : "KEY_FRAME " + views.size() + "\n" + frame + "\n");
        summaries.add(summary.toString());
        summary.setLength(0);
        frame = null;
    }

    @Override
    public String toString() {
        Map<String, Object> log = new LinkedHashMap<>();
        log.put("errors", errors);
        log.put("outputs", outputs);
        log.put("summaries", summaries);
        log.put("views", views);
        log.put("scores", scores);
        log.put("uinput", failCause == null ? List.of(parameters) : List.of());
        if (!Fork.engineIs("2018"))
            log.put("metadata", json(metadata));
        log.put("tooltips", tooltips);
        List<Object> agents = new ArrayList<>();
        for (int seat = 0; seat < seats; seat++)
            agents.add(Map.of("index", seat, "name", "Player " + seat, "agentId", seat));
        log.put("agents", agents);
        if (failCause != null)
            log.put("failCause", failCause);
        return json(log);
    }

    static String json(Object value) {
        if (value instanceof Map)
            return ((Map<?, ?>) value).entrySet().stream()
                .map(entry -> json(entry.getKey().toString()) + ":" + json(entry.getValue()))
                .collect(Collectors.joining(",", "{", "}"));
        if (value instanceof Collection)
            return ((Collection<?>) value).stream().map(Log::json)
                .collect(Collectors.joining(",", "[", "]"));
        if (!(value instanceof String))
            return String.valueOf(value);
        StringBuilder text = new StringBuilder("\"");
        for (char c : ((String) value).toCharArray())
            text.append(c < ' ' || "\"\\='<>&".indexOf(c) >= 0 ? String.format("\\u%04x", (int) c)
                                                               : c);
        return text.append('"').toString();
    }
}
