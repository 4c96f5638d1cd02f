import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/** The JDK's side of the suite jfr: "record FILE BYTES STACKS EVENTS_A_CHUNK" and "walk FILE". */
public class Recordings {
    static final int DEPTH = 30;

    // A park that has its permit returns at once, and is the cheapest event with a stack.
    static void park() {
        LockSupport.unpark(Thread.currentThread());
        LockSupport.park();
    }

    // The bits of a path choose among the calls, so each path is a stack of its own.
    static void serve(int path, int depth) {
        if (depth == 0) {
            park();
        } else if ((path & 1) == 0) {
            serve(path >> 1, depth - 1);
        } else {
            dispatch(path >> 1, depth - 1);
        }
    }

    static void dispatch(int path, int depth) {
        if (depth == 0) {
            park();
        } else if ((path & 1) == 0) {
            dispatch(path >> 1, depth - 1);
        } else {
            serve(path >> 1, depth - 1);
        }
    }

    static void record(Path file, long bytes, int stacks, int eventsAChunk) throws Exception {
        Random random = new Random(1);

        try (Recording recording = new Recording()) {
            recording.enable("jdk.ThreadPark").withStackTrace().withThreshold(Duration.ZERO);
            recording.start();
            while (recording.getSize() < bytes) {
                // A size counts only finished chunks, and each start or end of a recording finishes one.
                try (Recording other = new Recording()) {
                    other.start();
                    for (int i = 0; i < eventsAChunk; i++) {
                        serve(random.nextInt(stacks) * 0x9e3779b1, DEPTH);
                    }
                }
            }
            recording.stop();
            recording.dump(file);
        }
    }

    // Prints this thread's CPU time, which leaves out the JVM's start, its compilers and its collector.
    static void walk(Path file) throws Exception {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        long events = 0;
        long frames = 0;
        long characters = 0;

        try (RecordingFile recording = new RecordingFile(file)) {
            while (recording.hasMoreEvents()) {
                RecordedEvent event = recording.readEvent();

                events++;
                for (RecordedFrame frame : event.getStackTrace().getFrames()) {
                    RecordedMethod method = frame.getMethod();

                    frames++;
                    characters += method.getName().length();
                }
            }
        }
        long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        System.out.println(nanos + " " + events + " " + frames + " " + characters);
    }

    public static void main(String[] arguments) throws Exception {
        if (arguments[0].equals("record")) {
            record(Path.of(arguments[1]), Long.parseLong(arguments[2]), Integer.parseInt(arguments[3]),
                   Integer.parseInt(arguments[4]));
        } else {
            walk(Path.of(arguments[1]));
        }
    }
}
