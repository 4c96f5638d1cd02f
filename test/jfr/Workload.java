import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;

/** Records itself computing, allocating and waiting, in three chunks: java Workload.java FILE */
public class Workload {
    static final Object lock = new Object();
    static volatile Object kept;
    static volatile long sum;

    static void compute() {
        for (int i = 0; i < 8_000_000; i++) {
            sum += i % 7;
        }
    }

    static void allocate() {
        for (int i = 0; i < 12; i++) {
            kept = new byte[i % 4 == 0 ? 1 << 20 : 1 << 12];
        }
    }

    static void parkAtDepth(int depth) {
        if (depth > 0) {
            parkAtDepth(depth - 1);
        } else {
            LockSupport.parkNanos(1_000_000);
        }
    }

    static void work() {
        synchronized (lock) {
            compute();
        }
        allocate();
        parkAtDepth(2);
        parkAtDepth(100); // deeper than the JVM records
    }

    public static void main(String[] arguments) throws Exception {
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ActiveSetting");
            recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(7));
            recording.enable("jdk.CPUTimeSample").with("throttle", "12ms").withStackTrace(); // from JDK 25
            for (String event : new String[] {"ObjectAllocationInNewTLAB", "ObjectAllocationOutsideTLAB",
                                              "ObjectAllocationSample", "JavaMonitorEnter", "ThreadPark"}) {
                recording.enable("jdk." + event).withStackTrace().withThreshold(Duration.ZERO);
            }
            recording.start();
            runWorker("first");

            // Another recording starts a chunk, and so does its end.
            try (Recording other = new Recording()) {
                other.start();
                runWorker("zweiter \u00e4\u4e16");
            }
            runWorker("third");
            recording.stop();
            recording.dump(Path.of(arguments[0]));
        }
    }

    static void runWorker(String name) throws InterruptedException {
        Thread worker = new Thread(Workload::work, name);

        synchronized (lock) {
            worker.start();
            while (worker.getState() != Thread.State.BLOCKED) {
                Thread.sleep(1);
            }
            Thread.sleep(5);
        }
        worker.join();
    }
}
