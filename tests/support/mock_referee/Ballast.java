package com.codingame.gameengine.runner;

import java.io.ByteArrayInputStream;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;

/** For the benchmark: the two kinds of work that make up a real referee's CPU time. */
final class Ballast {
    private static final int SPRITES = 40;

    private Ballast() {}

    /** Loads many classes that run only once, as Guice and log4j do. */
    static void startUp() throws Exception {
        var configuration = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(
            new ByteArrayInputStream("<log level='warn'/>".getBytes()));
        String level = XPathFactory.newInstance().newXPath().evaluate("/log/@level", configuration);
        Logger.getLogger(level).fine(ZonedDateTime.now().format(DateTimeFormatter.ISO_DATE_TIME));
    }

    /** What the viewer is sent each turn. */
    static List<Object> sprites(int turn) {
        List<Object> sprites = new ArrayList<>();
        for (int id = 0; id < SPRITES; id++)
            sprites.add(Map.of("id", id, "x", String.format("%.2f", Math.sin(turn + id))));
        return sprites;
    }
}
