import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import jdk.jfr.Recording;

/** Runs one method whose cost is known, and prints that cost: java Costs METHOD [FILE] */
public class Costs {
    static final ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    static final Object lock = new Object();
    static volatile Object kept;
    static volatile long sum;
    static String file;

    public static void main(String[] arguments) throws Exception {
        file = arguments.length > 1 ? arguments[1] : null;
        System.out.println(Costs.class.getDeclaredMethod(arguments[0]).invoke(null));
    }

    /** A second of CPU, under a lambda. */
    static long compute() {
        long start = clock.getCurrentThreadCpuTime();
        Runnable round = () -> {
            for (int i = 0; i < 100_000; i++) {
                sum += i % 7;
            }
        };

        while (clock.getCurrentThreadCpuTime() < start + 1_000_000_000) {
            round.run();
        }
        return clock.getCurrentThreadCpuTime() - start;
    }

    static long sleep() throws InterruptedException {
        long start = System.nanoTime();

        Thread.sleep(2000);
        return System.nanoTime() - start;
    }

    /** 500 waits for a monitor, of about a millisecond each. */
    static long contend() throws InterruptedException {
        Semaphore go = new Semaphore(0), done = new Semaphore(0);
        Thread waiter = new Thread(() -> {
            for (int i = 0; i < 500; i++) {
                go.acquireUninterruptibly();
                enter();
                done.release();
            }
        });

        waiter.start();
        for (int i = 0; i < 500; i++) {
            synchronized (lock) {
                go.release();
                Thread.sleep(1);
            }
            done.acquire();
        }
        return sum;
    }

    static void enter() {
        long start = System.nanoTime();

        synchronized (lock) {
            sum += System.nanoTime() - start;
        }
    }

    static long malloc() throws ReflectiveOperationException {
        var type = Class.forName("sun.misc.Unsafe");
        var field = type.getDeclaredField("theUnsafe");
        var allocate = type.getMethod("allocateMemory", long.class);
        var free = type.getMethod("freeMemory", long.class);

        field.setAccessible(true);
        for (int i = 0; i < 200_000; i++) {
            free.invoke(field.get(null), allocate.invoke(field.get(null), 1000));
        }
        return 200_000_000;
    }

    /** With its header, each array is 1,000 bytes. */
    static long allocate(int megabytes) {
        for (int i = 0; i < megabytes * 1000; i++) {
            kept = new byte[984];
        }
        return megabytes * 1_000_000L;
    }

    static long churn() {
        return allocate(200);
    }

    static long retain() {
        byte[][] arrays = new byte[100_000][];

        for (int i = 0; i < arrays.length; i++) {
            arrays[i] = new byte[984];
        }
        kept = arrays;
        return 100_000_000;
    }

    /** Starts a recording only after it has allocated a gigabyte. */
    static long recordLate() throws Exception {
        try (Recording recording = new Recording()) {
            recording.enable("jdk.ObjectAllocationSample").with("throttle", "1000/s").withStackTrace();
            allocate(1000);
            recording.start();
            long bytes = allocate(50);
            recording.stop();
            recording.dump(Path.of(file));
            return bytes;
        }
    }
}
