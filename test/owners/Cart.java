package com.acme.shop;

import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import jdk.jfr.Recording;
import org.apache.commons.lang3.StringUtils;

/** Records itself into the file that its argument names. */
public class Cart {
    static int viaStandard() {
        return Pattern.compile("^(\\w+)@(\\w+)\\.(com|org)$").matcher("a@b.com").groupCount();
    }

    static int viaDependency() {
        return StringUtils.swapCase("Some Text ".repeat(10)).length();
    }

    public static void main(String[] args) throws Exception {
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(2));
            recording.start();
            for (int i = 0; i < 100_000; i++) {
                viaStandard();
                viaDependency();
            }
            recording.dump(Path.of(args[0]));
        }
    }
}
